#include "fray/store/store.hpp"

#include "fray/store/memory_store.hpp"
#include "fray/store/sqlite_store.hpp"

namespace fray::store {

std::unique_ptr<Store> open_store(const std::string& location, Access access) {
  if (location.find("://") != std::string::npos)
    throw StoreError("this version stores in an SQLite file or in memory, not at a URL");
  if (location != "memory") return open_sqlite_store(location, access);
  if (access == Access::read) throw StoreError("a memory store exists only inside its server; name an SQLite file");
  return make_memory_store();
}

}  // namespace fray::store
