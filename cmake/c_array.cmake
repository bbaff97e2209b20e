# Appends to `header` a C array of the text's bytes, less its indentation and blank lines.
function(add_array name text)
  string(REGEX REPLACE "\n[ \n]+" "\n" text "${text}")
  string(HEX "${text}" bytes)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  set(header "${header}static const unsigned char ${name}[] = {${bytes}};\n" PARENT_SCOPE)
endfunction()
