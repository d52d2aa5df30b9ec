#pragma once

#include "fray/store/store.hpp"

namespace fray::store {

// Lasts as long as the process: for tests, benchmarks and local play.
std::unique_ptr<Store> make_memory_store();

}  // namespace fray::store
