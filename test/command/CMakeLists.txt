halfscalar_add_python_test(command command_test.py HALFSCALAR_VERIFY=$<TARGET_FILE:halfscalar-verify>)
