#pragma once

#include <map>
#include <string>
#include <vector>

namespace fray::cli {

// Each flag's name, without its dashes, and its values as they would be typed.
using Config = std::map<std::string, std::vector<std::string>>;

// From a JSON object, which may have comments. Throws FileError.
Config read_config(const std::string& file, const std::vector<std::string>& known);

// "rate-limit" is read from FRAY_RATE_LIMIT.
std::string variable_for(const std::string& flag);

}  // namespace fray::cli
