#include "store_link.hpp"

#include "fray/store/registry.hpp"

namespace fray::simulation {
namespace {

std::exception_ptr no_answer() { return std::make_exception_ptr(store::StoreAway("the database did not answer")); }

}  // namespace

// Any call may fail before it reaches the store, or after.
class StoreLink::FlakyStore final : public store::Store, public store::Registry {
  using Text = const std::string&;

  template <class Call>
  auto through(Call call) {
    const bool is_cut_off = link_.schedule_.now() < link_.cut_off_until_;
    if (!is_cut_off && !link_.schedule_.strikes(80)) return call(*link_.database_.store);
    if (!is_cut_off && link_.schedule_.one_in(2)) call(*link_.database_.store);
    link_.schedule_.count("failed reads and lease calls");
    std::rethrow_exception(no_answer());
  }

 public:
  explicit FlakyStore(StoreLink& link) : link_(link) {}

  void commit(std::span<const store::Entry> /*entries*/) override { throw std::logic_error("use the journal"); }
  std::optional<store::StoredMatch> load(Text match, store::From from) override {
    return through([&](Store& real) { return real.load(match, from); });
  }
  store::Files load_pack(Text hash) override {
    return through([&](Store& real) { return real.load_pack(hash); });
  }
  std::vector<store::Listed> list(const store::Query& query) override {
    return through([&](Store& real) { return real.list(query); });
  }
  std::optional<std::string> result(Text match) override {
    return through([&](Store& real) { return real.result(match); });
  }
  store::ResultPage results(std::int64_t first, std::int64_t limit) override {
    return through([&](Store& real) { return real.results(first, limit); });
  }
  store::ResultPage turns(std::int64_t first, std::int64_t limit) override {
    return through([&](Store& real) { return real.turns(first, limit); });
  }
  int forget_turns(Date before, int most) override {
    return through([&](Store& real) { return real.forget_turns(before, most); });
  }
  std::vector<store::Result> marks(const store::MarkQuery& query) override {
    return through([&](Store& real) { return real.marks(query); });
  }
  std::chrono::milliseconds beat(Date now, std::chrono::milliseconds longest_gap,
                                 std::chrono::milliseconds grace) override {
    return through([&](Store& real) {
      const std::chrono::milliseconds outages = real.beat(now, longest_gap, grace);
      link_.database_.deadlines.note_outages(outages);
      return outages;
    });
  }
  std::vector<store::Alarm> alarms(Date until, store::NodeId node, const store::Alarm& after, int most) override {
    return through([&](Store& real) { return real.alarms(until, node, after, most); });
  }
  void ban(Text player, std::optional<Date> until) override {
    through([&](Store& real) { real.ban(player, until); });
  }
  std::map<std::string, Date> bans(Date now) override {
    return through([&](Store& real) { return real.bans(now); });
  }
  void set_aside(Text match) override { link_.schedule_.require(false, "match {} was taken for damaged", match); }
  int unlist(std::chrono::seconds age, int most) override {
    return through([&](Store& real) { return real.unlist(age, most); });
  }
  std::vector<store::Idle> idle(std::chrono::seconds age, const store::Idle& after, int most) override {
    return through([&](Store& real) { return real.idle(age, after, most); });
  }
  bool remove(Text match, std::chrono::seconds age) override {
    return through([&](Store& real) { return real.remove(match, age); });
  }
  bool reclaim() override {
    return through([](Store& real) { return real.reclaim(); });
  }
  store::Usage usage() override {
    return through([](Store& real) { return real.usage(); });
  }
  std::string secret(Text name, Text proposed) override {
    return through([&](Store& real) { return real.secret(name, proposed); });
  }
  bool waits() const override { return true; }
  Registry* registry() override { return this; }

  store::NodeId enlist(Text address, Term term) override {
    return through([&](Store& real) { return real.registry()->enlist(address, term); });
  }
  bool renew(store::NodeId node, Term term) override {
    return through([&](Store& real) { return real.registry()->renew(node, term); });
  }
  void retire(store::NodeId node) override {
    through([&](Store& real) { real.registry()->retire(node); });
  }
  std::vector<store::Node> call_roll() override {
    return through([&](Store& real) { return real.registry()->call_roll(); });
  }
  std::vector<store::Claim> claim(std::span<const std::string> matches, store::NodeId node) override {
    return through([&](Store& real) { return real.registry()->claim(matches, node); });
  }
  void release(std::span<const store::Holding> holdings) override {
    through([&](Store& real) { real.registry()->release(holdings); });
  }
  std::vector<std::string> orphans(int most) override {
    return through([&](Store& real) { return real.registry()->orphans(most); });
  }
  std::string agree(Text name, Text stale, Text proposed, Term term) override {
    return through([&](Store& real) { return real.registry()->agree(name, stale, proposed, term); });
  }

 private:
  StoreLink& link_;
};

void Database::commit(const store::Entry& entry) {
  store->commit({&entry, 1});
  history.add(entry);
  deadlines.add(entry);
}

StoreLink::StoreLink(Schedule& schedule, Database& database, const Condition& process, const Time& cut_off_until)
    : schedule_(schedule),
      database_(database),
      process_(process),
      cut_off_until_(cut_off_until),
      flaky_(std::make_unique<FlakyStore>(*this)),
      thread_(schedule, process, 1ms) {}

StoreLink::~StoreLink() = default;

void StoreLink::commit(store::Entry&& entry, Done done) {
  enqueue([this, entry = std::move(entry), done = std::move(done)] { send(entry, done); });
}

void StoreLink::run(store::Journal::Task task) {
  enqueue([this, task = std::move(task)] {
    task(*flaky_);
    start_next();
  });
}

void StoreLink::clear() {
  thread_.clear();
  waiting_.clear();
}

void StoreLink::enqueue(simulation::Task work) {
  waiting_.push_back(std::move(work));
  if (!is_busy_) start_next();
}

void StoreLink::start_next() {
  is_busy_ = !waiting_.empty();
  if (!is_busy_) return;
  thread_.post(std::move(waiting_.front()));
  waiting_.pop_front();
}

void StoreLink::send(store::Entry entry, Done done) {
  if (schedule_.now() < cut_off_until_ || schedule_.strikes(50)) {
    schedule_.count("commits that failed");
    return answer(std::move(done), no_answer());
  }
  if (database_.is_remote && schedule_.strikes(40)) {
    schedule_.count("commits that arrived after their sender gave up");
    schedule_.after(schedule_.up_to(3s), [this, entry = std::move(entry)] { land(entry); });
    return answer(std::move(done), no_answer());
  }
  schedule_.after(latency(), [this, entry = std::move(entry), done = std::move(done)] {
    if (process_.is_dead && !database_.is_remote) return;
    const std::exception_ptr failure = land(entry);
    if (failure || !schedule_.strikes(50)) return answer(done, failure);
    schedule_.count("commits whose answer was lost");
    answer(done, no_answer());
  });
}

std::exception_ptr StoreLink::land(const store::Entry& entry) {
  try {
    database_.commit(entry);
    return nullptr;
  } catch (const store::StoreError& refusal) {
    schedule_.count("commits that the store refused");
    schedule_.note(entry.match, refusal.what());
    return std::current_exception();
  }
}

void StoreLink::answer(Done done, std::exception_ptr failure) {
  schedule_.after(latency(), [this, done = std::move(done), failure = std::move(failure)] {
    thread_.post([this, done, failure] {
      done(failure);
      start_next();
    });
  });
}

Duration StoreLink::latency() {
  if (!schedule_.strikes(150)) return schedule_.up_to(5ms);
  schedule_.count("slow commits");
  return schedule_.up_to(5s);
}

}  // namespace fray::simulation
