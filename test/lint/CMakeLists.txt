halfscalar_add_python_test(lint.layers layers_test.py)
