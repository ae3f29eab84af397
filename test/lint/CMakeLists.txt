halfscalar_add_python_test(lint.layers layers_test.py)
halfscalar_add_python_test(lint.reading reading_test.py CXX=${CMAKE_CXX_COMPILER})
