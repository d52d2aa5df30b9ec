# All that the client library needs.
find_package(Threads REQUIRED)
find_package(Boost 1.81 REQUIRED CONFIG)
find_package(fmt 9 REQUIRED)
find_package(OpenSSL 3 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

if(FRAY_SERVER OR FRAY_CLIENTS)
  find_package(PkgConfig REQUIRED)
  find_package(CLI11 REQUIRED)
endif()

if(FRAY_SERVER)
  find_package(cpp-jwt REQUIRED)
  find_package(spdlog REQUIRED)
  find_package(SQLite3 REQUIRED)
  pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)
  find_package(ZLIB REQUIRED)
  # libcsv has no file for pkg-config or CMake.
  find_path(LIBCSV_INCLUDE_DIR csv.h REQUIRED)
  find_library(LIBCSV_LIBRARY csv REQUIRED)
  add_library(libcsv::libcsv UNKNOWN IMPORTED)
  set_target_properties(libcsv::libcsv PROPERTIES
    IMPORTED_LOCATION ${LIBCSV_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${LIBCSV_INCLUDE_DIR})
  # The C++ build, whose errors are exceptions and so run destructors.
  pkg_check_modules(lua REQUIRED IMPORTED_TARGET lua5.4-c++)
  pkg_check_modules(pq REQUIRED IMPORTED_TARGET libpq>=14)
  pkg_check_modules(pugixml REQUIRED IMPORTED_TARGET pugixml)
  pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
  pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
  pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash>=0.8)
  pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
endif()

# Asio's own code is compiled once, not in every file that uses it.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/asio.cpp CONTENT
  "#include <boost/asio/impl/src.hpp>\n#include <boost/asio/ssl/impl/src.hpp>\n")
add_library(fray_asio STATIC ${PROJECT_BINARY_DIR}/asio.cpp)
target_compile_definitions(fray_asio PUBLIC BOOST_ASIO_SEPARATE_COMPILATION BOOST_ASIO_NO_DEPRECATED)
target_link_libraries(fray_asio PUBLIC $<BUILD_INTERFACE:Boost::headers> OpenSSL::SSL Threads::Threads)
