foreach(name command samples tools trust)
  halfscalar_add_python_test(command.${name} ${name}_test.py HALFSCALAR_VERIFY=$<TARGET_FILE:halfscalar-verify>)
endforeach()
