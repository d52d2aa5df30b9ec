#pragma once

#include "fray/store/store.hpp"

namespace fray::store::postgres {

// Each has a connection of its own. With Access::serve, it creates or upgrades the schema.
std::unique_ptr<Store> open(const std::string& url, Access access);

// See `move_store`.
Moved import_sqlite(const std::string& file, const std::string& url);

}  // namespace fray::store::postgres
