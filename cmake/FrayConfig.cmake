# What find_package(Fray) reads. It gives fray::client and fray::protocol.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(fmt 9)
find_dependency(OpenSSL 3)
find_dependency(nlohmann_json 3.11)

include(${CMAKE_CURRENT_LIST_DIR}/FrayTargets.cmake)
