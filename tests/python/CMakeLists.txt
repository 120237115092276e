# Each file is one test for CTest.
function(kryopp_python_test name)
  add_test(NAME Python.${name} COMMAND ${Python_EXECUTABLE} -m pytest --quiet ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
  set_tests_properties(Python.${name} PROPERTIES LABELS python ENVIRONMENT
    "PYTHONPATH=${PROJECT_BINARY_DIR}/python;PYTHONDONTWRITEBYTECODE=1;KRYOPP_PROGRAM=$<TARGET_FILE:kryopp-cli>")
endfunction()

add_dependencies(kryopp-test-programs kryopp-python)
foreach(name arrow dumps loads read reports)
  kryopp_python_test(${name})
endforeach()
