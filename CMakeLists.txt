cmake_minimum_required(VERSION 3.25)
project(Fray VERSION 0.1.0 LANGUAGES CXX)

option(FRAY_CLIENTS "Build the reference clients" ON)
option(FRAY_TESTS "Build the tests" OFF)
option(FRAY_WERROR "Treat compiler warnings as errors" OFF)
option(FRAY_UNITY "Compile the larger libraries as one file each" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)
include(cmake/Precompiled.cmake)

add_subdirectory(support)
add_subdirectory(protocol)
add_subdirectory(server)
add_subdirectory(clients)

if(FRAY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
