#pragma once

#include <functional>
#include <string>

#include "fray/net/page.hpp"
#include "fray/page/built_in.hpp"

namespace fray::cli {

// From the folder that --page names, or else from this program.
inline std::function<void(net::Page&)> page_files(const std::string& folder) {
  return [folder](net::Page& page) {
    if (!folder.empty()) return page.add_folder(folder);
    for (const page::File& file : page::built_in_files()) page.add(file.path, file.bytes);
  };
}

}  // namespace fray::cli
