#pragma once

#include <csignal>
#include <thread>

#include "fray/kit/process.hpp"
#include "fray/store/postgres/database.hpp"
#include "fray/store/store.hpp"

namespace fray::store {

// One for the whole test program, started when it is first needed.
class TestPostgres {
 public:
  // The URL of a database that holds no store.
  static std::string empty_database() {
    static TestPostgres server;
    server.wipe();
    return server.url_;
  }

  TestPostgres(const TestPostgres&) = delete;
  TestPostgres& operator=(const TestPostgres&) = delete;

 private:
  TestPostgres() = default;
  ~TestPostgres() { process_.stop(SIGQUIT); }

  void wipe() const {
    for (int tries = 0;; ++tries) {
      try {
        return postgres::Database(url_, std::chrono::minutes(1)).run_script("DROP SCHEMA IF EXISTS fray CASCADE");
      } catch (const StoreError& fault) {
        if (tries == 1200) throw std::runtime_error(fault.what() + ('\n' + process_.log()));
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
      }
    }
  }

  kit::TempFolder folder_;
  kit::Process process_{{kit::source_path("tests/kit/postgres.sh"), folder_.path(), "-c", "fsync=off"}};
  std::string url_ = "postgres://fray@/postgres?host=" + folder_.path().string();
};

// `kind` is memory, sqlite or postgres.
inline std::unique_ptr<Store> open_empty(const std::string& kind, const kit::TempFolder& folder) {
  if (kind == "postgres") return open_store(TestPostgres::empty_database(), Access::serve);
  return open_store(kind == "memory" ? kind : folder / "fray.db", Access::serve);
}

}  // namespace fray::store
