#pragma once

#include "fray/host/host.hpp"
#include "fray/protocol/framing.hpp"
#include "fray/protocol/request_reading.hpp"

namespace fray::host {

class Watcher;
struct PortableRequest;

namespace cluster {
class RequestRelay;
}

// One client's conversation, whatever carries it. It takes one request at a time, so answers keep their order.
// It lives on one loop.
class Session : public Peer, public std::enable_shared_from_this<Session> {
 public:
  Session(Host& host, Loop& loop, SharePointer share);
  Session(Host& host, Loop& loop, const std::string& address = {})
      : Session(host, loop, std::make_shared<Share>(host.accounts().of(address))) {}
  ~Session() override;

  // Only while not `busy`.
  void receive(const protocol::LineSplitter::Line& line);
  bool busy() const { return busy_; }
  // Empty before hello.
  const std::optional<Player>& player() const { return player_; }
  // The link is gone. Not from inside `send`.
  void end();

  void hear(const std::string& match, const SharedLines& lines) final;
  void answer(const Answer& answer) override;
  void displace(const std::string& match) override;
  void match_moved(const std::string& match) override;

 protected:
  virtual void send(std::string_view lines) = 0;
  // For lines that others are sent too, and that need not be copied.
  virtual void send_shared(const SharedLines& lines) { send(*lines); }
  // No longer busy. This may come from inside `receive`, or from inside a match.
  virtual void resume() = 0;
  // It is to be closed once its open request is answered.
  virtual bool is_dismissed() const { return false; }
  // After each hello that is accepted.
  virtual void greeted(bool /*wants_heartbeats*/) {}
  // Whenever it starts to follow a match.
  virtual void follows_match_on(FairQueue& /*queue*/) {}

  // Makes it stand in for a session of another node.
  void act_for(Player player, bool presence);
  // Ends in `answer`.
  void perform(PortableRequest request);
  // Ends the open request with that answer, whatever detour it has.
  void conclude(const Answer& answer);
  bool follows(const std::string& match) const { return following_ && following_->match == match; }
  void stop_following();

 private:
  friend class cluster::RequestRelay;

  // Returns why it is refused, if that is known at once.
  std::optional<protocol::Error> take(const protocol::Received& received);
  // Returns false if the request must wait for one. It is then performed later.
  bool take_slot(const std::string& id, std::string_view line);
  void take_in(const Answer& answer);
  // Whether a request for the followed match has gone to another node, and so needs no job here.
  bool is_relayed();

  void handle(const std::string& id, const protocol::request::Hello& hello);
  void handle(const std::string& id, const protocol::request::Ping& ping);
  void handle(const std::string& id, const protocol::request::Scenarios& scenarios);
  void handle(const std::string& id, const protocol::request::Create& create);
  void handle(const std::string& id, const protocol::request::Join& join);
  void handle(const std::string& id, const protocol::request::Spectate& spectate);
  void handle(const std::string& id, const protocol::request::View& view);
  void handle(const std::string& id, const protocol::request::Command& command);
  void handle(const std::string& id, const protocol::request::Matches& matches);
  void handle(const std::string& id, const protocol::request::QuickMatch& quick);
  void handle(const std::string& id, const protocol::request::ChooseClass& choice);
  void handle(const std::string& id, const protocol::request::Start& start);
  void handle(const std::string& id, const protocol::request::Leave& leave);
  void handle(const std::string& id, const protocol::request::Resign& resign);
  void handle(const std::string& id, const protocol::request::Pause& pause);
  void handle(const std::string& id, const protocol::request::Resume& resume);
  void handle(const std::string& id, const protocol::request::Rematch& rematch);
  void handle(const std::string& id, const protocol::request::Chat& chat);
  void handle(const std::string& id, const protocol::request::Recording& recording);
  void handle(const std::string& id, const protocol::request::Tileset& tileset);
  void handle(const std::string& id, const protocol::request::Watch& watch);
  void handle(const std::string& id, const protocol::request::Seek& seek);
  void handle(const std::string& id, const protocol::request::Step& step);
  void handle(const std::string& id, const protocol::request::Fork& wanted);

  // The session is busy until the job is answered. `work` takes a Table and the Job, and returns an Answer.
  Job open_job(const std::string& id);
  template <class Work>
  Job open_job(const std::string& id, Work work);
  // To the match that it follows.
  template <class Work>
  void submit(const std::string& id, Work work);
  // Returns the tidied code of a match that the request may bring into memory.
  std::string admit_to(std::string_view match) const;

  // These three throw protocol::Error if there is none.
  const std::shared_ptr<Watcher>& watcher() const;
  const Following& following() const;
  engine::Seat seat() const;

  Host& host_;
  // Only in a cluster.
  std::unique_ptr<cluster::RequestRelay> relay_;

  Allowance rate_ = Allowance::per_second(host_.settings().requests_per_second);
  Allowance chat_rate_ =
      Allowance::per_second(host_.settings().requests_per_second == 0 ? 0 : limits::chats_per_second);
  std::optional<Player> player_;
  // At most one of these two is set.
  std::optional<Following> following_;
  std::shared_ptr<Watcher> watcher_;
  bool busy_ = false;
  // One of those that its address has for open requests.
  bool has_slot_ = false;
  bool ended_ = false;
};

}  // namespace fray::host
