function(fray_set_warnings target)
  # Designated initialisers leave out defaulted fields on purpose.
  # Clang would report a deprecation inside the stable sort of GCC 12's library.
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
    $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>
    -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=
    $<$<BOOL:${FRAY_WERROR}>:-Werror>)
endfunction()

# Every source in and under the current folder, but for subfolders with a CMakeLists.txt of their own.
function(fray_find_sources result)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  file(GLOB lists RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    list(FILTER sources EXCLUDE REGEX "^${folder}/")
  endforeach()
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Makes fray::NAME from those sources. Its headers appear as "fray/NAME/..." only to targets that link it, so an include
# that crosses the layers fails to build.
function(fray_library name)
  fray_find_sources(sources)
  add_library(fray_${name} STATIC ${sources})
  add_library(fray::${name} ALIAS fray_${name})
  set(root ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${root}/fray)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/fray/${name} SYMBOLIC)
  target_include_directories(fray_${name} PUBLIC $<BUILD_INTERFACE:${root}>)
  target_compile_features(fray_${name} INTERFACE cxx_std_20)
  if(ARGN)
    target_link_libraries(fray_${name} ${ARGN})
  endif()
  fray_use_headers(fray_${name} common)
  fray_set_warnings(fray_${name})
endfunction()

# Makes a program from every source in the current folder.
function(fray_program name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE fmt::fmt ${ARGN})
  # A set of its own, since libraries such as ncurses define macros that change the standard headers.
  target_precompile_headers(${name} PRIVATE ${FRAY_COMMON_HEADERS})
  target_compile_definitions(${name} PRIVATE FRAY_VERSION="${PROJECT_VERSION}")
  fray_set_warnings(${name})
endfunction()

# Compiles a target's files as one. Most of the time for a file that sees the engine's world goes on its headers.
function(fray_compile_as_one target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${FRAY_UNITY} UNITY_BUILD_BATCH_SIZE 0)
endfunction()
