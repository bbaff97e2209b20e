# Turns a shell script into a C header: cmake -DINPUT=NAME.sh -DHEADER=FILE -P embed_script.cmake
cmake_minimum_required(VERSION 3.18)
include(${CMAKE_CURRENT_LIST_DIR}/c_array.cmake)

file(READ ${INPUT} text)
# An older adb takes commands of 4 KB at most.
string(REGEX REPLACE "[ \n]#( [^\n]*)?" "" text "\n${text}")
get_filename_component(name ${INPUT} NAME_WE)
add_array(${name}_script "${text}")
file(WRITE ${HEADER} "${header}")
