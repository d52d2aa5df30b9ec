#include "fray/store/sqlite.hpp"

#include <filesystem>
#include <system_error>

#include <fmt/core.h>
#include <sqlite3.h>

#include "fray/store/store.hpp"
#include "fray/support/text.hpp"

namespace fray::store::sqlite {
namespace {

constexpr int busy_timeout_ms = 5000;

}  // namespace

Rows::~Rows() { sqlite3_reset(statement_); }

bool Rows::next() {
  const int result = sqlite3_step(statement_);
  if (result != SQLITE_ROW && result != SQLITE_DONE) database_.fail();
  return result == SQLITE_ROW;
}

std::int64_t Rows::number(int column) const { return sqlite3_column_int64(statement_, column); }

std::string Rows::text(int column) const {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_, column));
  return bytes == nullptr ? std::string() : std::string(bytes, sqlite3_column_bytes(statement_, column));
}

void Rows::bind(int place, std::int64_t number) { check(sqlite3_bind_int64(statement_, place, number)); }

void Rows::bind(int place, std::string_view text) {
  check(
      sqlite3_bind_text64(statement_, place, text.empty() ? "" : text.data(), text.size(), SQLITE_STATIC, SQLITE_UTF8));
}

void Rows::bind(int place, Blob blob) {
  check(sqlite3_bind_blob64(statement_, place, blob.bytes.empty() ? "" : blob.bytes.data(), blob.bytes.size(),
                            SQLITE_STATIC));
}

void Rows::check(int result) const {
  if (result != SQLITE_OK) database_.fail();
}

Database::Database(std::string path, int flags) : path_(std::move(path)), handle_(nullptr, sqlite3_close_v2) {
  sqlite3* opened = nullptr;
  // An absolute path is never taken for ":memory:" or a URI.
  const int result =
      sqlite3_open_v2(std::filesystem::absolute(path_).c_str(), &opened, flags | SQLITE_OPEN_NOMUTEX, nullptr);
  handle_.reset(opened);
  if (result != SQLITE_OK) fail();
  sqlite3_busy_timeout(opened, busy_timeout_ms);
}

Database::~Database() {
  for (const auto& [sql, statement] : statements_) sqlite3_finalize(statement);
}

void Database::run_script(const std::string& sql) {
  if (sqlite3_exec(handle_.get(), sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) fail();
}

std::int64_t Database::last_row() const { return sqlite3_last_insert_rowid(handle_.get()); }

void Database::fail(std::string_view cause) const { throw StoreError(fmt::format("{}: {}", printable(path_), cause)); }

void Database::fail() const {
  const int kind = sqlite3_errcode(handle_.get()) & 0xff;
  const int system_error = kind == SQLITE_CANTOPEN || kind == SQLITE_IOERR ? sqlite3_system_errno(handle_.get()) : 0;
  const std::string cause = sqlite3_errmsg(handle_.get());
  fail(system_error == 0 ? cause : fmt::format("{} ({})", cause, std::generic_category().message(system_error)));
}

sqlite3_stmt* Database::prepare(const char* sql) {
  sqlite3_stmt*& statement = statements_[sql];
  if (statement == nullptr &&
      sqlite3_prepare_v3(handle_.get(), sql, -1, SQLITE_PREPARE_PERSISTENT, &statement, nullptr) != SQLITE_OK) {
    fail();
  }
  return statement;
}

int Database::changes() const { return sqlite3_changes(handle_.get()); }

// Some failures have rolled back already, so the result says nothing.
void Database::roll_back() { sqlite3_exec(handle_.get(), "ROLLBACK", nullptr, nullptr, nullptr); }

}  // namespace fray::store::sqlite
