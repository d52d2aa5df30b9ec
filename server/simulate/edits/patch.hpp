#pragma once

#include "fray/content/pack.hpp"

namespace fray::simulate {

// A unified diff for `git apply` or `patch -p1`, with `folder` before each path. Both packs have the same files.
std::string patch_between(const content::Files& before, const content::Files& after,
                          const std::filesystem::path& folder);

}  // namespace fray::simulate
