cmake_minimum_required(VERSION 3.25)
project(Bot LANGUAGES CXX)

find_package(Fray 2 REQUIRED)

add_executable(bot bot.cpp)
target_link_libraries(bot PRIVATE fray::client fray::protocol)
