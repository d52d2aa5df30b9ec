fray_library(page)
if(NOT FRAY_WEB)
  return()
endif()

find_program(FRAY_NODE node)
find_program(FRAY_NPM npm)
if(NOT FRAY_NODE OR NOT FRAY_NPM)
  message(FATAL_ERROR "The browser client needs Node 18 or later, and npm. Install them, or leave it out with -DFRAY_WEB=OFF.")
endif()

# Only what the page is made from, so that no other change runs npm.
set(clients ${PROJECT_SOURCE_DIR}/clients)
file(GLOB_RECURSE inputs CONFIGURE_DEPENDS ${clients}/web/src/* ${clients}/typescript/src/*)
list(APPEND inputs ${clients}/package-lock.json ${clients}/typescript/package.json ${clients}/web/package.json
  ${clients}/web/tools/build.js ${clients}/web/tsconfig.json)

set(files ${CMAKE_CURRENT_BINARY_DIR}/files)
add_custom_command(OUTPUT built_in.cpp ${files}/licenses.txt
  COMMAND ${PROJECT_SOURCE_DIR}/tools/npm.sh run --silent build -w web -- ${files}
  COMMAND ${FRAY_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/licenses.mjs ${clients}/web ${files}/licenses.txt
  COMMAND ${FRAY_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/embed.mjs ${files} built_in.cpp
  DEPENDS ${inputs} embed.mjs licenses.mjs
  COMMENT "Building the browser client"
  VERBATIM)
set_property(TARGET fray_page PROPERTY SOURCES ${CMAKE_CURRENT_BINARY_DIR}/built_in.cpp)
target_compile_options(fray_page PRIVATE -Wno-overlength-strings)
