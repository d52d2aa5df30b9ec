#include "fray/host/base/invariants.hpp"

#include <stdexcept>
#include <string>

#include <spdlog/spdlog.h>

namespace fray::host {

void report_broken(std::string_view invariant) {
  spdlog::critical("broken invariant: {}", invariant);
  throw std::logic_error(std::string(invariant));
}

}  // namespace fray::host
