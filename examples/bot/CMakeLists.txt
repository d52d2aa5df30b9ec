cmake_minimum_required(VERSION 3.25)
project(Bot LANGUAGES CXX)

set(FRAY_GIT_URL "" CACHE STRING "Fetch Fray from here, in place of using an installed one")
set(FRAY_GIT_TAG main CACHE STRING "The branch, tag or commit to fetch")

if(FRAY_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(Fray GIT_REPOSITORY ${FRAY_GIT_URL} GIT_TAG ${FRAY_GIT_TAG})
  FetchContent_MakeAvailable(Fray)
else()
  find_package(Fray 1 REQUIRED)
endif()

add_executable(bot bot.cpp)
target_link_libraries(bot PRIVATE fray::client fray::protocol)
