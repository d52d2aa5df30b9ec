#pragma once

#include <list>

#include "fake_client.hpp"
#include "fakes.hpp"
#include "fray/host/cluster/cluster.hpp"
#include "fray/host/cluster/limits.hpp"
#include "fray/kit/paths.hpp"

namespace fray::host::cluster {

// One end of a connection between two fake loops.
class FakeWire final : public Wire, public std::enable_shared_from_this<FakeWire> {
 public:
  explicit FakeWire(Loop& loop) : loop_(loop) {}

  void start(std::weak_ptr<Listener> listener) override {
    listener_ = std::move(listener);
    tell([secret = binding](Listener& mine) { mine.connected(secret); });
  }

  void send(std::string_view bytes) override {
    if (call) return std::exchange(call, {})(std::string(bytes.substr(0, bytes.size() - 1)));
    if (const auto end = other.lock()) end->tell([sent = std::string(bytes)](Listener& its) { its.received(sent); });
  }

  void close() override {
    listener_.reset();
    if (const auto end = other.lock()) end->break_off();
  }

  void break_off() {
    tell([](Listener& mine) { mine.lost("the connection was closed"); });
  }

  // Gets the caller's first line.
  std::function<void(const std::string&)> call;
  std::weak_ptr<FakeWire> other;
  std::string binding;

 private:
  void tell(std::function<void(Listener&)> news) {
    loop_.post([self = shared_from_this(), news = std::move(news)] {
      if (const auto listener = self->listener_.lock()) news(*listener);
    });
  }

  Loop& loop_;
  std::weak_ptr<Listener> listener_;
};

// One node's way to the store that all share.
class FakeStoreLink final : public store::Journal {
 public:
  enum class State : std::uint8_t { works, holds, loses_answers };

  explicit FakeStoreLink(store::Store& store) : store_(store) {}

  void commit(store::Entry&& entry, Done done) override {
    run([this, entry = std::move(entry), done = std::move(done)](store::Store& store) {
      std::exception_ptr failure;
      try {
        store.commit({&entry, 1});
        if (state == State::loses_answers) throw store::StoreAway("no answer came");
      } catch (const store::StoreError&) {
        failure = std::current_exception();
      }
      done(failure);
    });
  }

  void run(Task task) override { waiting_.push_back(std::move(task)); }

  bool run_one() {
    if (state == State::holds || waiting_.empty()) return false;
    const Task task = std::move(waiting_.front());
    waiting_.pop_front();
    task(store_);
    return true;
  }

  State state = State::works;

 private:
  store::Store& store_;
  std::deque<Task> waiting_;
};

// Three real hosts on fake loops, with one clock and one memory store.
class Nodes : public testing::Test {
 public:
  class Client;

 protected:
  using State = FakeStoreLink::State;

  struct Node {
    Node(Nodes& all, std::string name, const std::string& key = "key")
        : address(std::move(name)),
          journal(*all.stored),
          lease_journal(*all.stored),
          cluster(places, {journal, lease_journal, Tokens(key), limits::lease, std::bind_front(&Nodes::dial, &all)}),
          host(places, journal, all.packs, Tokens("secret"), {.requests_per_second = 0}, &cluster) {
      for (FakeLoop& loop : loops) loop.pass(all.clock.now() - loop.now());
      host.join_cluster(address, nullptr, nullptr);
    }

    bool run_one() {
      return runs && (loops[0].run_one() || loops[1].run_one() || journal.run_one() || lease_journal.run_one());
    }
    void set_store(State state) { journal.state = lease_journal.state = state; }

    std::string address;
    bool runs = true;
    std::array<FakeLoop, 2> loops;
    std::array<Loop*, 2> places{loops.data(), &loops[1]};
    FakeStoreLink journal;
    FakeStoreLink lease_journal;
    Cluster cluster;
    Host host;
  };

  Nodes() { pass(2 * limits::beat); }

  void settle() {
    for (bool ran = true; std::exchange(ran, false);) {
      for (Node& node : nodes) ran = node.run_one() || ran;
    }
  }

  void pass(Duration duration, const std::function<bool()>& is_enough = nullptr) {
    constexpr Duration stride = std::chrono::milliseconds(20);
    for (settle(); duration > Duration::zero() && !(is_enough && is_enough()); duration -= stride) {
      clock.pass(stride);
      for (Node& node : nodes) {
        for (FakeLoop& loop : node.loops) loop.pass(stride);
      }
      settle();
    }
  }

  void outlast_lease() { pass(limits::lease + 2 * limits::beat); }

  void break_links() {
    for (const auto& wire : std::exchange(wires, {})) wire->break_off();
  }

  std::size_t stored_steps(const std::string& match) const {
    return stored->load(match, store::From::start).value().steps.size();
  }

  WirePointer dial(Loop& loop, const std::string& address) {
    Node& called = *std::ranges::find(nodes, address, &Node::address);
    const auto near = wires.emplace_back(std::make_shared<FakeWire>(loop));
    const auto far = wires.emplace_back(std::make_shared<FakeWire>(called.loops[0]));
    near->other = far;
    far->other = near;
    far->binding = far_binding;
    near->call = [&called, far](const std::string& greeting) {
      EXPECT_TRUE(is_greeting(greeting));
      called.loops[0].post([&called, far, greeting] { called.cluster.receive(far, greeting, nullptr); });
    };
    return near;
  }

  std::vector<PackPointer> packs{content::load_pack(kit::source_path("server/packs/primer"))};
  FakeLoop clock;
  std::unique_ptr<store::Store> stored = store::make_memory_store([this] { return clock.now(); });
  std::list<Node> nodes;
  Node& a = nodes.emplace_back(*this, "a");
  Node& b = nodes.emplace_back(*this, "b");
  Node& c = nodes.emplace_back(*this, "c");
  std::vector<std::shared_ptr<FakeWire>> wires;
  std::string far_binding;
  std::size_t clients = 0;
};

class Nodes::Client : public FakeClient {
 public:
  Client(Nodes& all, Node& node) : FakeClient(node.host, node.loops[all.clients++ % 2]), all_(all) {}
  Client(Nodes& all, Node& node, const std::string& name) : Client(all, node) { hello(name); }

 private:
  void wait() override {
    all_.pass(std::chrono::seconds(6), [this] { return has_line(); });
  }

  Nodes& all_;
};

}  // namespace fray::host::cluster
