#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fray::client::detail {

// A text field of a JSON object, such as a pack's `meta`. Empty if it is anything else.
std::string text_in(std::string_view json, const char* field);
// A variable's value: one text for a number or a text, and one for each entry of a list.
std::vector<std::string> texts_in(std::string_view json);

}  // namespace fray::client::detail
