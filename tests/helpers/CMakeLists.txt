# Programs that the command tests run beside scorch.
add_executable(read_every_cut read_every_cut.c)
target_link_libraries(read_every_cut PRIVATE scorch_core)

add_executable(print_call_tree print_call_tree.c)
target_link_libraries(print_call_tree PRIVATE scorch_core)

add_library(failing_malloc MODULE failing_malloc.c)
set_target_properties(failing_malloc PROPERTIES C_VISIBILITY_PRESET default)
