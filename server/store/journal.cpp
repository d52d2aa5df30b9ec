#include "fray/store/journal.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>

#include <pthread.h>

namespace fray::store {
namespace {

// A sync costs as much CPU as several commands. So where commits come in crowds, the next batch gets time to fill.
// One that came alone holds up nothing.
std::chrono::microseconds time_to_fill_after(std::size_t entries) {
  using namespace std::chrono_literals;
  return std::min<std::chrono::microseconds>(250us * (entries - 1), 4ms);
}

std::exception_ptr try_commit(Store& store, std::span<const Entry> entries) {
  try {
    store.commit(entries);
    return nullptr;
  } catch (const std::exception&) {
    return std::current_exception();
  }
}

bool is_away(const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const StoreAway&) {
    return true;
  } catch (const std::exception&) {
    return false;
  }
}

class DirectJournal final : public Journal {
 public:
  explicit DirectJournal(std::unique_ptr<Store> store) : store_(std::move(store)) {}

  void commit(Entry&& entry, Done done) override {
    std::unique_lock lock(mutex_);
    const std::exception_ptr failure = try_commit(*store_, {&entry, 1});
    lock.unlock();
    done(failure);
  }

  void run(Task task) override {
    const std::scoped_lock lock(mutex_);
    task(*store_);
  }

 private:
  std::unique_ptr<Store> store_;
  std::mutex mutex_;
};

// One connection and its thread.
class GroupingJournal final : public Journal {
 public:
  explicit GroupingJournal(std::unique_ptr<Store> store)
      : store_(std::move(store)), thread_([this](const std::stop_token& stop) { work(stop); }) {}

  void commit(Entry&& entry, Done done) override {
    const std::scoped_lock lock(mutex_);
    waiting_.entries.push_back(std::move(entry));
    waiting_.dones.push_back(std::move(done));
    arrived_.notify_one();
  }

  void run(Task task) override {
    const std::scoped_lock lock(mutex_);
    waiting_.tasks.push_back(std::move(task));
    arrived_.notify_one();
  }

 private:
  struct Batch {
    std::vector<Entry> entries;
    std::vector<Done> dones;
    std::vector<Task> tasks;
  };

  void work(const std::stop_token& stop) {
    // Where it shares a core, it lets the matches finish their round and so gets one large batch, not many small ones.
    const sched_param no_priority{};
    pthread_setschedparam(pthread_self(), SCHED_BATCH, &no_priority);
    Batch batch;
    while (take(batch, stop)) {
      const auto start = std::chrono::steady_clock::now();
      if (!batch.entries.empty()) commit_together(batch);
      for (const Task& task : batch.tasks) task(*store_);
      if (batch.entries.size() > 1) std::this_thread::sleep_until(start + time_to_fill_after(batch.entries.size()));
      batch.entries.clear();
      batch.dones.clear();
      batch.tasks.clear();
    }
  }

  bool take(Batch& batch, const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    if (!arrived_.wait(lock, stop, [&] { return !waiting_.entries.empty() || !waiting_.tasks.empty(); })) return false;
    std::swap(batch, waiting_);
    return true;
  }

  void commit_together(const Batch& batch) {
    const std::exception_ptr failure = try_commit(*store_, batch.entries);
    // One match's bad entry must not fail the others.
    const bool singly = failure && batch.entries.size() > 1 && !is_away(failure);
    for (std::size_t i = 0; i < batch.entries.size(); ++i) {
      batch.dones[i](singly ? try_commit(*store_, {&batch.entries[i], 1}) : failure);
    }
  }

  std::unique_ptr<Store> store_;
  std::mutex mutex_;
  std::condition_variable_any arrived_;
  Batch waiting_;
  std::jthread thread_;
};

std::unique_ptr<Journal> journal_if_connected(std::unique_ptr<Store> connection) {
  return connection ? std::make_unique<GroupingJournal>(std::move(connection)) : nullptr;
}

class ThreadedJournal final : public Journal {
 public:
  explicit ThreadedJournal(std::unique_ptr<Store> store) {
    reader_ = journal_if_connected(store->connect(Access::read));
    maintainer_ = journal_if_connected(store->connect(Access::serve));
    writer_ = journal_if_connected(std::move(store));
  }

  void commit(Entry&& entry, Done done) override { writer_->commit(std::move(entry), std::move(done)); }
  void run(Task task) override { writer_->run(std::move(task)); }
  void read(Task task) override { (reader_ ? reader_ : writer_)->run(std::move(task)); }
  void maintain(Task task) override { (maintainer_ ? maintainer_ : writer_)->run(std::move(task)); }

 private:
  // Declared first, so closed last.
  std::unique_ptr<Journal> writer_;
  std::unique_ptr<Journal> reader_;
  std::unique_ptr<Journal> maintainer_;
};

}  // namespace

std::unique_ptr<Journal> make_journal(std::unique_ptr<Store> store) {
  if (store->waits()) return std::make_unique<ThreadedJournal>(std::move(store));
  return std::make_unique<DirectJournal>(std::move(store));
}

}  // namespace fray::store
