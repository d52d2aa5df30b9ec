#include "servers.hpp"

#include "fray/host/cluster/limits.hpp"

namespace fray::simulation {

namespace cluster = host::cluster;

// One end of a TCP connection between nodes.
class Servers::Wire final : public cluster::Wire, public std::enable_shared_from_this<Wire> {
 public:
  Wire(Schedule& schedule, host::Loop& loop, Lane& outward) : schedule_(schedule), loop_(loop), outward_(outward) {}

  void start(std::weak_ptr<Listener> listener) override {
    listener_ = std::move(listener);
    tell([](Listener& mine) { mine.connected({}); });
  }

  void send(std::string_view bytes) override {
    if (call) return outward_.post(std::bind_front(std::exchange(call, {}), std::string(bytes, 0, bytes.size() - 1)));
    const std::size_t cut = schedule_.one_in(8) ? schedule_.below(bytes.size()) : 0;
    if (cut > 0) forward(bytes.substr(0, cut));
    forward(bytes.substr(cut));
  }

  void close() override {
    listener_.reset();
    outward_.post([far = other] {
      if (const auto end = far.lock()) end->break_off();
    });
  }

  void break_off() {
    tell([this](Listener& mine) {
      listener_.reset();
      mine.lost("the connection was closed");
    });
  }

  // Gets the caller's first line.
  std::function<void(std::string)> call;
  std::weak_ptr<Wire> other;

 private:
  void forward(std::string_view bytes) {
    outward_.post([far = other, sent = std::string(bytes)] {
      if (const auto end = far.lock()) end->tell([sent](Listener& its) { its.received(sent); });
    });
  }

  void tell(std::function<void(Listener&)> news) {
    loop_.post([self = shared_from_this(), news = std::move(news)] {
      if (const auto listener = self->listener_.lock()) news(*listener);
    });
  }

  Schedule& schedule_;
  host::Loop& loop_;
  Lane& outward_;
  std::weak_ptr<Listener> listener_;
};

Server::Server(Schedule& schedule, Database& database, const host::PackPointer& pack, std::string name,
               const cluster::Dial& dial)
    : address(std::move(name)),
      threads{Thread(schedule, process), Thread(schedule, process)},
      journal(schedule, database, process, cut_off_until),
      lease_journal(schedule, database, process, cut_off_until),
      cluster(database.is_remote ? std::make_unique<cluster::Cluster>(
                                       loops, cluster::Cluster::Parts{journal, lease_journal, host::Tokens("key"),
                                                                      cluster::limits::lease, dial})
                                 : nullptr),
      host(loops, journal, {pack}, host::Tokens("secret"),
           {.requests_per_second = 0,
            .quotas = quotas,
            .locks = {.recordings = database.history.locks_recordings()},
            .hurry_delay = 500ms,
            .bot_kind = bots::Kind::basic},
           cluster.get()) {
  if (cluster) host.join_cluster(address, nullptr, nullptr);
}

Servers::Servers(Schedule& schedule, Database& database, host::PackPointer pack, int count)
    : schedule_(schedule), database_(database), pack_(std::move(pack)), current_(count) {
  for (std::size_t number = 0; number < current_.size(); ++number) start(number);
}

// As in the real program, no task outlives its host.
Servers::~Servers() {
  schedule_.clear();
  for (Lane& lane : lanes_) lane.clear();
  for (Server& server : all_) {
    server.hang_ups.clear();
    server.journal.clear();
    server.lease_journal.clear();
    for (Thread& thread : server.threads) thread.clear();
  }
}

void Servers::strike() {
  Server& server = any();
  if (server.process.is_dead || !schedule_.is_stormy()) return;
  // Often longer than a lease.
  const Time until = schedule_.now() + schedule_.up_to(6s);
  const auto happens = [&](std::string_view what) {
    schedule_.count(what);
    schedule_.note(server.address, what);
  };
  switch (schedule_.below(server.cluster ? 8 : 4)) {
    case 0:
      happens("crashes");
      return kill(server, 5ms);
    case 1:
      happens("crashes that close no connection");
      return kill(server, 5s);
    case 2:
      happens("pauses");
      server.process.held_until = until;
      return;
    case 3:
      happens("outages of the store");
      for (Server* each : current_) each->cut_off_until = until;
      return;
    case 4:
      happens("nodes cut off from the store");
      server.cut_off_until = until;
      return;
    case 5:
      happens("nodes unheard by the others");
      server.links.held_until = until;
      return;
    case 6:
      happens("broken links");
      for (const auto& weak : std::exchange(wires_, {})) {
        if (const auto wire = weak.lock()) wire->break_off();
      }
      return;
    default:
      if (server.cluster->is_leaving()) return;
      happens("nodes that left in good order");
      server.cluster->leave();
      stop_once_drained(server, until);
  }
}

void Servers::start(std::size_t number) {
  const auto dial = [this, number](host::Loop& loop, const std::string& address) {
    return this->dial(*current_[number], loop, address);
  };
  current_[number] = &all_.emplace_back(schedule_, database_, pack_, fmt::format("node {}", number), dial);
}

void Servers::kill(Server& server, Duration noticed_within) {
  server.process.is_dead = true;
  for (Task& hang_up : std::exchange(server.hang_ups, {})) {
    schedule_.after(schedule_.up_to(noticed_within), std::move(hang_up));
  }
  const std::size_t number = std::ranges::find(current_, &server) - current_.begin();
  schedule_.after(schedule_.up_to(4s), [this, number] { start(number); });
}

void Servers::stop_once_drained(Server& server, Time deadline) {
  if (server.process.is_dead) return;
  if (server.cluster->has_left() || schedule_.now() >= deadline) return kill(server, 5ms);
  schedule_.after(20ms, [this, &server, deadline] { stop_once_drained(server, deadline); });
}

cluster::WirePointer Servers::dial(Server& caller, host::Loop& loop, const std::string& address) {
  Server& called = **std::ranges::find(current_, address, &Server::address);
  host::Loop& far_loop = *schedule_.pick(called.loops);
  const auto near = std::make_shared<Wire>(schedule_, loop, open_lane(caller.links, 2ms));
  const auto far = std::make_shared<Wire>(schedule_, far_loop, open_lane(called.links, 2ms));
  near->other = far;
  far->other = near;
  near->call = [&called, &far_loop, far](std::string greeting) {
    far_loop.post([&called, far, greeting = std::move(greeting)] { called.cluster->receive(far, greeting, nullptr); });
  };
  wires_.insert(wires_.end(), {near, far});
  caller.hang_ups.emplace_back([near] { near->close(); });
  called.hang_ups.emplace_back([far] { far->close(); });
  if (called.process.is_dead) far->close();
  return near;
}

}  // namespace fray::simulation
