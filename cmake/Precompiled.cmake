# Parsing library headers is half the time that a typical source takes, so each set of them is parsed once.
set(FRAY_COMMON_HEADERS
  <algorithm> <array> <chrono> <deque> <filesystem> <functional> <map> <memory> <mutex> <optional> <ranges> <set> <span>
  <string> <string_view> <unordered_map> <variant> <vector> <fmt/format.h>)

# Makes a set for `fray_use_headers`, of the common headers and any that follow its name.
function(fray_precompile name)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
  add_library(fray_${name}_headers OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
  target_link_libraries(fray_${name}_headers PRIVATE fmt::fmt)
  target_precompile_headers(fray_${name}_headers PRIVATE ${FRAY_COMMON_HEADERS} ${ARGN})
  fray_set_warnings(fray_${name}_headers)
endfunction()

function(fray_use_headers target name)
  target_link_libraries(${target} PRIVATE fmt::fmt)
  target_precompile_headers(${target} REUSE_FROM fray_${name}_headers)
endfunction()

fray_precompile(common)
