#pragma once

#include <cstdlib>
#include <filesystem>

namespace fray::client::detail {

// `below` under an XDG variable's folder, or else under its default in the home. Empty if neither is known.
inline std::filesystem::path user_folder(const char* variable, const char* default_in_home, const char* below) {
  const auto path_from = [](const char* name) -> std::filesystem::path {
    const char* value = std::getenv(name);
    return value != nullptr && *value == '/' ? value : "";
  };
  if (const auto folder = path_from(variable); !folder.empty()) return folder / below;
  if (const auto home = path_from("HOME"); !home.empty()) return home / default_in_home / below;
  return {};
}

}  // namespace fray::client::detail
