#include "fray/store/store.hpp"

#include "fray/store/memory_store.hpp"
#include "fray/store/sqlite_store.hpp"

namespace fray::store {

namespace {

std::string sqlite_file(const std::string& location) {
  if (location.empty()) throw StoreError("the store's file name is empty");
  if (location == "memory") throw StoreError("a memory store exists only inside its server; name an SQLite file");
  if (location.find("://") != std::string::npos) {
    throw StoreError("this version stores in an SQLite file or in memory, not at a URL");
  }
  return location;
}

}  // namespace

std::unique_ptr<Store> open_store(const std::string& location, Access access) {
  if (location == "memory" && access == Access::serve) return make_memory_store();
  return open_sqlite_store(sqlite_file(location), access);
}

void back_up(const std::string& location, const std::string& copy) { back_up_sqlite(sqlite_file(location), copy); }

}  // namespace fray::store
