#pragma once

#include <string>
#include <string_view>

namespace fray::content {

std::string to_base64_line(std::string_view bytes);
// Empty unless `text` is base64.
std::string from_base64(std::string_view text);

}  // namespace fray::content
