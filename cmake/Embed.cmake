# Script: writes the file INPUT into the C file OUTPUT as SYMBOL (base/embedded.h).

file(READ ${INPUT} hex HEX)
string(REGEX REPLACE "(................................)" "\\1\n" hex "${hex}")
string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${hex}")
file(WRITE ${OUTPUT}
  "#include \"base/embedded.h\"\n"
  "static const _Alignas(8) unsigned char data[] = {\n${bytes}0};\n"
  "const struct bytes ${SYMBOL} = {(void *)data, sizeof data - 1};\n")
