#pragma once

#include <string>

namespace fray::cli {

// It only reads the store. Throws if that has no match with this code, as it was typed.
std::string stored_recording(const std::string& store, const std::string& code);

}  // namespace fray::cli
