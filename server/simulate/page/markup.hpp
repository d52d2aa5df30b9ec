#pragma once

#include <string>
#include <string_view>

namespace fray::simulate {

// Someone else's text, safe between tags and within an attribute's quotes.
std::string escaped(std::string_view text);
// The same between tags, where a name that runs from right to left must not turn its neighbours around.
std::string shown(std::string_view text);

// These take markup, and give nothing for an empty body.
std::string section(std::string_view title, std::string_view note, std::string_view body);
std::string figure(std::string_view caption, std::string_view body);
// Figures, in as many columns as fit.
std::string gallery(std::string_view figures);

}  // namespace fray::simulate
