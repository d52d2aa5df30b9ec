#include "fray/store/sqlite.hpp"

#include <filesystem>
#include <system_error>

#include <fmt/core.h>
#include <sqlite3.h>

#include "fray/store/limits.hpp"
#include "fray/support/text.hpp"

namespace fray::store::sqlite {
namespace {

// An absolute path is never taken for ":memory:".
std::string uri_of(const std::string& path, std::string_view parameters) {
  std::string uri = "file://";
  for (const char letter : std::filesystem::absolute(path).string()) {
    uri += letter == '%' || letter == '?' || letter == '#' ? fmt::format("%{:X}", int{letter}) : std::string(1, letter);
  }
  return fmt::format("{}?{}", uri, parameters);
}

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

Database::Database(std::string path, int flags, std::string_view parameters)
    : path_(std::move(path)), handle_(nullptr, sqlite3_close_v2) {
  // Counting its memory takes a lock for each allocation. This must come before the first open, and else does nothing.
  [[maybe_unused]] static const int configured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
  sqlite3* opened = nullptr;
  const int result = sqlite3_open_v2(uri_of(path_, parameters).c_str(), &opened,
                                     flags | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_URI, nullptr);
  handle_.reset(opened);
  if (result != SQLITE_OK) fail();
  set_patience(limits::outside_lock_wait);
  if ((flags & SQLITE_OPEN_READONLY) != 0) sqlite3_db_config(opened, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
}

Database::~Database() {
  for (const auto& [sql, statement] : statements_) sqlite3_finalize(statement);
}

void Database::run_script(const std::string& sql) {
  if (sqlite3_exec(handle_.get(), sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) fail();
}

std::int64_t Database::last_row() const { return sqlite3_last_insert_rowid(handle_.get()); }

void Database::set_patience(std::chrono::milliseconds patience) {
  sqlite3_busy_timeout(handle_.get(), static_cast<int>(patience.count()));
}

void Database::fail(std::string_view cause) const { throw StoreError(fmt::format("{}: {}", printable(path_), cause)); }

void Database::fail() const {
  const int kind = sqlite3_errcode(handle_.get()) & 0xff;
  const int system_error = kind == SQLITE_CANTOPEN || kind == SQLITE_IOERR ? sqlite3_system_errno(handle_.get()) : 0;
  std::string message = fmt::format("{}: {}", printable(path_), sqlite3_errmsg(handle_.get()));
  if (system_error != 0) message += fmt::format(" ({})", std::generic_category().message(system_error));
  if (kind == SQLITE_BUSY) throw StoreAway(message + " by another program");
  if (kind == SQLITE_FULL || system_error == ENOSPC || system_error == EDQUOT) throw DiskFull(message);
  if (kind == SQLITE_CORRUPT || kind == SQLITE_NOTADB) throw Malformed(message);
  throw StoreError(message);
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
