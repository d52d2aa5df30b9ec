# A project of its own, for tools/determinism.sh: only what verifying needs, in a few large compilations, with no
# library that ties it to one C++ runtime.
cmake_minimum_required(VERSION 3.25)
project(FrayVerifier LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../../..)

set(LUA_PREFIX "" CACHE PATH "A C build of Lua, with lib and include folders, to use in place of the system's")

add_compile_definitions(FMT_HEADER_ONLY)
include_directories(${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include/fray)
include(${root}/cmake/Phrases.cmake)
fray_embed_phrases(${PROJECT_BINARY_DIR}/include)

add_executable(verify-corpus ../verify/main.cpp)
target_link_libraries(verify-corpus PRIVATE csv pugixml sodium utf8proc xxhash zstd z)

# The sources that match the patterns are compiled as one, so their private names must differ.
function(add_layer folder)
  cmake_path(GET folder FILENAME name)
  file(CREATE_LINK ${root}/${folder} ${PROJECT_BINARY_DIR}/include/fray/${name} SYMBOLIC)
  list(TRANSFORM ARGN PREPEND ${root}/${folder}/)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  add_library(${name} OBJECT ${sources})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(verify-corpus PRIVATE ${name})
endfunction()

add_layer(support *.cpp)
add_layer(protocol framing.cpp plain_command.cpp request_reading.cpp phrases/*.cpp)
add_layer(server/unicode *.cpp)
add_layer(server/engine *.cpp)
add_layer(server/script *.cpp)
add_layer(server/content *.cpp)
add_layer(server/view *.cpp)
add_layer(server/replay
  abridger.cpp difference.cpp entity_names.cpp format.cpp input*.cpp marks.cpp named_actions.cpp names.cpp narration.cpp
  origin.cpp outcomes.cpp reader.cpp recorder.cpp skill_names.cpp state_changes.cpp update.cpp verify.cpp
  position/describing.cpp position/entity_describing.cpp scripted/pattern.cpp v1/*.cpp)

if(LUA_PREFIX)
  # Its errors skip destructors, which only leaks, and so does for verifying. lua.hpp declares its C names.
  target_include_directories(script SYSTEM PRIVATE ${LUA_PREFIX}/include)
  target_compile_options(script PRIVATE -include lua.hpp)
  target_link_libraries(verify-corpus PRIVATE ${LUA_PREFIX}/lib/liblua.so)
else()
  # The static Lua takes its exceptions from whichever C++ runtime is linked.
  target_include_directories(script SYSTEM PRIVATE /usr/include/lua5.4)
  target_link_libraries(verify-corpus PRIVATE -l:liblua5.4-c++.a)
endif()

# The files that get a fault are compiled by themselves, so that planting one is quick.
file(READ ../faults.tsv faults)
string(REGEX MATCHALL "server/[a-z_/]+\\.cpp" faulted "${faults}")
list(TRANSFORM faulted PREPEND ${root}/)
set_source_files_properties(${faulted} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
