#include "checks.hpp"
#include "recordings.hpp"

namespace fray::cli {

int run(const Verify& verify) {
  const auto pack = verify.pack.empty() ? nullptr : content::load_pack(verify.pack);
  const auto check = [&](const std::filesystem::path& file) { return std::vector{verify_file(file, pack)}; };
  return run_checks(find_recordings(verify.paths), check, verify.reporting);
}

}  // namespace fray::cli
