find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

add_subdirectory(kit)
add_subdirectory(corpus)
add_subdirectory(simulation)
add_subdirectory(fuzz)

fray_precompile(test <gmock/gmock.h> <nlohmann/json.hpp>)
target_link_libraries(fray_test_headers PRIVATE GTest::gmock nlohmann_json::nlohmann_json)

# These run as one test, and so share a server.
set(postgres_tests "Postgres.*:*/postgres")

# One test program for each folder.
function(fray_test folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE fray::kit GTest::gmock GTest::gtest_main ${ARGN})
  fray_use_headers(${folder}_tests test)
  fray_compile_as_one(${folder}_tests)
  fray_set_warnings(${folder}_tests)
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES TEST_FILTER -${postgres_tests})
endfunction()

fray_test(support fray::support)
fray_test(protocol fray::protocol)
fray_test(engine rapidcheck)
fray_test(rules)
fray_test(script fray::script PkgConfig::lua)
fray_test(content)
fray_test(view fray::view fray::client rapidcheck)
fray_test(bots fray::bots)
target_sources(bots_tests PRIVATE view/random_inputs.cpp)
fray_test(replay fray::replay)
add_dependencies(replay_tests fray)
fray_test(simulate fray::simulate)
add_dependencies(simulate_tests fray)
fray_test(packs fray::simulate)
fray_test(store fray::store SQLite::SQLite3)
add_test(NAME Store.Postgres COMMAND store_tests --gtest_filter=${postgres_tests})
fray_test(host fray::host fray::net spdlog::spdlog)
fray_test(net fray::net)
fray_test(clients fray::app)
add_dependencies(clients_tests fray)
add_custom_target(threaded-tests DEPENDS fray clients_tests host_tests simulate_tests store_tests)

# Debian's Python modules are not seen by any other python3 on the PATH.
find_program(FRAY_PYTHON python3 HINTS /usr/bin REQUIRED)
add_test(NAME Protocol.test_generator COMMAND ${FRAY_PYTHON} -B -m unittest test_generator
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/protocol)
file(GLOB hosting_tests CONFIGURE_DEPENDS hosting/test_*.py)
foreach(file IN LISTS hosting_tests)
  cmake_path(GET file STEM module)
  add_test(NAME Hosting.${module} COMMAND ${FRAY_PYTHON} -B -m unittest ${module}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/hosting)
  set_tests_properties(Hosting.${module} PROPERTIES ENVIRONMENT "FRAY_PROGRAM=$<TARGET_FILE:fray>;FRAY_HAS_PAGE=$<BOOL:${FRAY_WEB}>")
endforeach()

add_subdirectory(install)

function(fray_npm_test name workspace)
  add_test(NAME ${name} COMMAND ${PROJECT_SOURCE_DIR}/tools/npm.sh test -w ${workspace} -- ${ARGN})
  # Each run builds into its workspace's one folder.
  set_tests_properties(${name} PROPERTIES ENVIRONMENT FRAY_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY} RESOURCE_LOCK ${workspace})
endfunction()

if(FRAY_WEB)
  fray_npm_test(TypeScript.library typescript)
endif()
# The page's tests also play against the other clients.
if(FRAY_WEB AND FRAY_CLIENTS)
  set(folder ${PROJECT_SOURCE_DIR}/clients/web/tests)
  file(GLOB_RECURSE page_tests CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*.test.ts ${folder}/*.test.tsx)
  foreach(file IN LISTS page_tests)
    string(REGEX REPLACE "\\.test\\.tsx?$" "" name ${file})
    fray_npm_test(Web.${name} web ${file})
  endforeach()
endif()

if(FRAY_CLIENTS)
  fray_test(e2e fray::client)
  add_dependencies(e2e_tests fray fray-tui)
  fray_test(sdl fray::scene fray::devices)
  add_dependencies(sdl_tests fray)
  set(sdl_environment
    FRAY_PROGRAM=$<TARGET_FILE:fray> FRAY_SDL_PROGRAM=$<TARGET_FILE:fray-sdl> PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/hosting)
  foreach(module IN ITEMS test_playing test_sprites test_starting)
    add_test(NAME Sdl.${module} COMMAND ${FRAY_PYTHON} -B -m unittest ${module}
      WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/sdl)
    set_tests_properties(Sdl.${module} PROPERTIES ENVIRONMENT "${sdl_environment}")
  endforeach()
endif()
