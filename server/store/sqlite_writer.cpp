#include "fray/store/sqlite_writer.hpp"

#include <filesystem>
#include <utility>

#include <sqlite3.h>
#include <sys/stat.h>

#include "fray/store/limits.hpp"
#include "fray/store/sqlite_schema.hpp"

namespace fray::store::sqlite {
namespace {

constexpr std::int64_t incremental_vacuum = 2;

// Wiping a freed page would take room in the WAL. Retention hands such pages back anyway.
// The cache holds the heads of some 8,000 matches. A larger one only fills up with steps, which are not read again.
constexpr const char* settings = R"(
PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = FAST; PRAGMA cache_size = -512;)";

}  // namespace

Writer::Writer(const std::string& path) : lock_(path, Access::serve), room_(path, lock_.descriptor()) {
  check_wal(path, Access::serve);
  database_.emplace(path, SQLITE_OPEN_READWRITE);
  if (check_schema(*database_) == 0) database_->run_script("PRAGMA auto_vacuum = INCREMENTAL");
  database_->run_script(settings);
  page_bytes_ = database_->number("PRAGMA page_size");
  upgrade(path);
  checkpoints_.emplace(*database_);
  try_checkpoint();
  room_.keep_spare();
}

void Writer::upgrade(const std::string& path) {
  if (check_schema(*database_) < std::ssize(known_migrations())) {
    try {
      forget_wal_mark(*database_);
      migrate(*database_);
    } catch (const DiskFull&) {
      database_->fail("the disk is too full to create or upgrade this store, and it is as it was; make some room");
    }
  }
  // A file of version 1 can shrink only after it has been written anew. If that fails, the next start tries again.
  if (database_->number("PRAGMA auto_vacuum") == incremental_vacuum) return;
  if (std::cmp_less(std::filesystem::space(path).available, 3 * bytes())) return;
  try {
    forget_wal_mark(*database_);
    database_->run_script("PRAGMA auto_vacuum = INCREMENTAL; VACUUM");
  } catch (const StoreError&) {
    return;
  }
}

void Writer::write(const Work& work) {
  write_with_checkpoints([&] {
    work();
    room_.reserve(bytes());
  });
}

void Writer::write_to_free_room(const Work& work) {
  try {
    write(work);
  } catch (const DiskFull&) {
    room_.give_up_spare();
    write_with_checkpoints(work);
  }
}

void Writer::shrink_file() {
  struct stat file{};
  if (fstat(lock_.descriptor(), &file) == 0 && bytes() < file.st_size) try_checkpoint(/*cuts_wal=*/true);
  room_.keep_spare();
}

void Writer::write_with_checkpoints(const Work& work) {
  try {
    transact(work);
  } catch (const DiskFull&) {
    if (is_wal_cut_) throw;
    try_checkpoint(/*cuts_wal=*/true);
    transact(work);
  }
  if (checkpoints_->is_due()) try_checkpoint();
}

// Another program's lock is waited for once, and not by every commit that has queued up meanwhile.
void Writer::transact(const Work& work) {
  database_->set_patience(is_locked_out_ ? limits::brief_wait : limits::outside_lock_wait);
  try {
    database_->transaction("BEGIN IMMEDIATE", [&] {
      is_locked_out_ = false;
      work();
    });
    is_wal_cut_ = false;
  } catch (const StoreAway&) {
    is_locked_out_ = true;
    throw;
  }
}

// What has been committed is safe in the WAL, and a lasting fault will fail a commit.
void Writer::try_checkpoint(bool cuts_wal) {
  database_->set_patience(limits::brief_wait);
  room_.forget_reserved();
  try {
    // Writing over a WAL is quicker than extending it.
    database_->run_script(cuts_wal ? "PRAGMA journal_size_limit = 0" : "PRAGMA journal_size_limit = 8388608");
    checkpoints_->make();
    is_wal_cut_ = cuts_wal;
  } catch (const StoreError&) {
    return;
  }
}

std::int64_t Writer::bytes() { return database_->number("PRAGMA page_count") * page_bytes_; }

}  // namespace fray::store::sqlite
