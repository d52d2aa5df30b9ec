#pragma once

#include <string_view>
#include <vector>

// The browser client, as the build has put it into this program.
namespace fray::page {

struct File {
  std::string_view path;
  std::string_view bytes;
};

// Empty if it was left out.
std::vector<File> built_in_files();

}  // namespace fray::page
