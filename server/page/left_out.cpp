#include "fray/page/built_in.hpp"

namespace fray::page {

std::vector<File> built_in_files() { return {}; }

}  // namespace fray::page
