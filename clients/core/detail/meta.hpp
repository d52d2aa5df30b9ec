#pragma once

#include <string>
#include <string_view>

namespace fray::client::detail {

// A text field of a JSON object, such as a pack's `meta`. Empty if it is anything else.
std::string text_in(std::string_view json, const char* field);

}  // namespace fray::client::detail
