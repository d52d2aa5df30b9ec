# Writes FOLDER/fray/phrase_table.hpp, which builds protocol/phrases.json into a program. It also lists the table's
# events, for protocol/phrases/coverage.hpp to check.
function(fray_embed_phrases folder)
  cmake_path(SET file NORMALIZE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../protocol/phrases.json)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} table)
  string(JSON events GET "${table}" events)
  string(JSON count LENGTH "${events}")
  math(EXPR last "${count} - 1")
  set(names "")
  foreach(index RANGE ${last})
    string(JSON name MEMBER "${events}" ${index})
    string(APPEND names "\"${name}\", ")
  endforeach()
  file(CONFIGURE OUTPUT ${folder}/fray/phrase_table.hpp @ONLY CONTENT [[
#pragma once

#include <array>
#include <string_view>

namespace fray::protocol::phrases {

inline constexpr std::string_view table_text = R"table(@table@)table";
inline constexpr std::array<std::string_view, @count@> events_in_table{@names@};

}  // namespace fray::protocol::phrases
]])
endfunction()
