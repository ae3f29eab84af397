halfscalar_add_test(field SOURCES field_test.cpp fields.cpp)
halfscalar_add_test(field_no_int128 WIDER SOURCES field_test.cpp fields.cpp DEFINITIONS HALFSCALAR_NO_INT128)

# A hundred fields take far longer to optimise than to run.
set_source_files_properties(fields.cpp PROPERTIES COMPILE_OPTIONS -O0)
