# Its own project builds the example. This gives it our warnings, and a command for clang-tidy.
add_library(example_bot OBJECT ${PROJECT_SOURCE_DIR}/examples/bot/bot.cpp)
target_link_libraries(example_bot PRIVATE fray::client)
fray_set_warnings(example_bot)

# The check_*.py files are slow, and need root: ./dev check-install runs them.
set(environment FRAY_PROGRAM=$<TARGET_FILE:fray> FRAY_BUILD=${PROJECT_BINARY_DIR} PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/hosting
  CXX=${CMAKE_CXX_COMPILER} CXXFLAGS=${CMAKE_CXX_FLAGS})
file(GLOB tests CONFIGURE_DEPENDS test_*.py)
foreach(file IN LISTS tests)
  cmake_path(GET file STEM module)
  add_test(NAME Install.${module} COMMAND ${FRAY_PYTHON} -B -m unittest ${module}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(Install.${module} PROPERTIES ENVIRONMENT "${environment}")
endforeach()
