halfscalar_add_test(group SOURCES group_test.cpp groups.cpp DEFINITIONS HALFSCALAR_SMALL_CODE HALFSCALAR_CHECKS)
target_compile_options(group_test PRIVATE -O1 -Wno-psabi)
