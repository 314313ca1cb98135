#include <gtest/gtest.h>

#include "quat/blend.h"
#include "quat/motion.h"
#include "quat/rotation.h"
#include "quat/wire.h"
#include "support/random.h"

namespace quatmap::quat {
namespace {

constexpr double kExact = 1e-9;
constexpr int kTrials = 2000;

Quat any_quat(test::Random& random) {
  return {random.bell(), random.bell(), random.bell(), random.bell()};
}
Quat any_rotation(test::Random& random) { return normalized(any_quat(random)); }
Quat yaw(double degrees) { return from_euler({0, degrees, 0}); }

template <class T>
testing::AssertionResult near(const T& a, const T& b, double tolerance = kExact) {
  if (length(a - b) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << testing::PrintToString(a.array()) << " is not " << testing::PrintToString(b.array());
}

testing::AssertionResult same_turn(const Quat& a, const Quat& b) {
  return near(a, dot(a, b) < 0 ? -b : b);
}

TEST(Algebra, FollowsHamiltonsRules) {
  constexpr Quat kI{1, 0, 0, 0}, kJ{0, 1, 0, 0}, kK{0, 0, 1, 0};
  EXPECT_EQ(kI * kJ, kK);
  EXPECT_EQ(kJ * kI, -kK);
  EXPECT_EQ(kI * kJ * kK, -Quat{});
}

TEST(Algebra, IsADivisionRing) {
  test::Random random(1);
  for (int i = 0; i < kTrials; ++i) {
    const Quat a = any_quat(random), b = any_quat(random), c = any_quat(random);
    ASSERT_TRUE(near((a * b) * c, a * (b * c)));
    ASSERT_TRUE(near(a * (b + c), a * b + a * c));
    ASSERT_TRUE(near(a * inverse(a), Quat{}));
    ASSERT_TRUE(near(a / b * b, a));
    ASSERT_TRUE(near(conjugate(a * b), conjugate(b) * conjugate(a)));
    ASSERT_NEAR(length(a * b), length(a) * length(b), kExact);
  }
}

TEST(Algebra, PowersAgreeWithProducts) {
  test::Random random(2);
  std::vector<Quat> cases{{0, 0, 0, 4}, {0, 0, 0, -4}, {1e-200, 0, 0, -1}, {1, 0, 0, 0}};
  for (int i = 0; i < kTrials; ++i) cases.push_back(any_quat(random));
  for (const Quat& q : cases) {
    ASSERT_TRUE(near(exp(log(q)), q));
    ASSERT_TRUE(near(square(sqrt(q)), q));
    ASSERT_TRUE(near(pow(q, 3), q * q * q));
    ASSERT_TRUE(near(pow(q, -1), inverse(q)));
  }
  EXPECT_EQ(sqrt({0, 0, 0, 0}), (Quat{0, 0, 0, 0}));
}

TEST(Algebra, CanonicalFormIgnoresSignAndLength) {
  test::Random random(3);
  for (int i = 0; i < kTrials; ++i) {
    const Quat q = any_quat(random);
    ASSERT_TRUE(near(canonical(q), canonical(q * -3)));
    ASSERT_GT(canonical(q).w, 0);
  }
  EXPECT_FALSE(std::signbit(canonical({-0.0, -1, 0, 1e-17}).x));
  EXPECT_EQ(canonical({-0.0, -1, 0, 1e-17}), (Quat{0, 1, 0, 0}));
}

TEST(Euler, MatchesTheGamesConvention) {
  struct Row {
    Vec3 angles;
    Quat q;
    Vec3 forward, up, back;
  };
  constexpr double kH = 0.707107;
  const std::vector<Row> rows{
      {{0, 0, 0}, {0, 0, 0, 1}, {1, 0, 0}, {0, 0, 1}, {0, 0, 0}},
      {{0, 90, 0}, {0, 0, kH, kH}, {0, 1, 0}, {0, 0, 1}, {0, 90, 0}},
      {{0, 180, 0}, {0, 0, 1, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 180, 0}},
      {{0, 270, 0}, {0, 0, -kH, kH}, {0, -1, 0}, {0, 0, 1}, {0, -90, 0}},
      {{0, 360, 0}, {0, 0, 0, 1}, {1, 0, 0}, {0, 0, 1}, {0, 0, 0}},
      {{0, -1, 0}, {0, 0, -0.008727, 0.999962}, {0.9998, -0.0175, 0}, {0, 0, 1}, {0, -1, 0}},
      {{-90, 0, 0}, {0, -kH, 0, kH}, {0, 0, 1}, {-1, 0, 0}, {-90, 0, 0}},
      {{90, 0, 0}, {0, kH, 0, kH}, {0, 0, -1}, {1, 0, 0}, {90, 0, 0}},
      {{0, 0, 90}, {kH, 0, 0, kH}, {1, 0, 0}, {0, -1, 0}, {0, 0, 90}},
      {{30, 45, 0},
       {-0.099046, 0.239118, 0.369644, 0.892399},
       {0.6124, 0.6124, -0.5},
       {0.3536, 0.3536, 0.866},
       {30, 45, 0}},
      {{0, 42, 22},
       {0.178136, 0.068380, 0.351784, 0.916428},
       {0.7431, 0.6691, 0},
       {0.2507, -0.2784, 0.9272},
       {0, 42, 22}},
      {{10, 20, 30},
       {0.239298, 0.127679, 0.144878, 0.951549},
       {0.9254, 0.3368, -0.1736},
       {0.3123, -0.4184, 0.8529},
       {10, 20, 30}},
      {{90, 30, 10},
       {-0.122788, 0.696364, 0.122788, 0.696364},
       {0, 0, -1},
       {0.9397, 0.342, 0},
       {90, 20, 0}},
      {{120, 0, 0}, {0, 0.866025, 0, 0.5}, {-0.5, 0, -0.866}, {0.866, 0, -0.5}, {60, 180, 180}}};
  for (const Row& row : rows) {
    const Quat q = canonical(from_euler(row.angles));
    EXPECT_TRUE(near(q, row.q, 1e-6));
    EXPECT_TRUE(near(forward(q), row.forward, 1e-4));
    EXPECT_TRUE(near(up(q), row.up, 1e-4));
    EXPECT_TRUE(near(to_euler(q), row.back));
  }
}

TEST(Euler, RoundTripsAtAndNearGimbalLock) {
  test::Random random(4);
  for (int i = 0; i < kTrials; ++i) {
    const double miss = i % 3 == 0 ? 0 : std::pow(10, random.between(-12, 2));
    const Quat q = from_euler(
        {(i % 2 == 0 ? 90 : -90) + miss, random.between(-360, 360), random.between(-360, 360)});
    ASSERT_LT(degrees_between(from_euler(to_euler(q)), q), 1e-4) << miss;
  }
}

TEST(Rotation, AllFormsTurnAVectorAlike) {
  test::Random random(5);
  for (int i = 0; i < kTrials; ++i) {
    const Quat q = any_rotation(random);
    const Vec3 v = random.direction();
    const Vec3 turned = (q * Quat::of(v, 0) * conjugate(q)).vector();
    const Matrix m = to_matrix(q);
    ASSERT_TRUE(near(rotate(q, v), turned));
    ASSERT_TRUE(near(Vec3{dot(m[0], v), dot(m[1], v), dot(m[2], v)}, turned));
    ASSERT_TRUE(same_turn(from_matrix(m), q));
    ASSERT_TRUE(near(from_axis_angle(to_axis_angle(q)), q));
    ASSERT_TRUE(near(scale_angle(q, 2), square(q)));
    ASSERT_NEAR(degrees_between(with_angle(q, 25), {}), 25, kExact);
  }
}

TEST(Rotation, HalfTurnsSurviveAMatrix) {
  for (const Vec3 axis : {Vec3{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, -1, 0}, {1, 1, 1}}) {
    const Quat q = from_axis_angle({180, axis});
    EXPECT_TRUE(same_turn(from_matrix(to_matrix(q)), q));
  }
}

TEST(Rotation, ClassifiesByFacing) {
  EXPECT_EQ(classify(yaw(44)), Axis::kPlusX);
  EXPECT_EQ(classify(yaw(46)), Axis::kPlusY);
  EXPECT_EQ(classify(yaw(170)), Axis::kMinusX);
  EXPECT_EQ(classify(from_euler({60, 10, 20})), Axis::kMinusZ);
}

TEST(Rotation, ArcIsTheLeastTurnEvenBetweenOpposites) {
  test::Random random(6);
  for (int i = 0; i < kTrials; ++i) {
    const Vec3 from = random.direction();
    const Vec3 nudge = random.direction() * std::pow(10, random.between(-17, 1));
    for (const Vec3 to : {from, -from, normalized(from + nudge), normalized(nudge - from)}) {
      const Quat q = arc(from * 3.0, to);
      ASSERT_TRUE(near(rotate(q, from), to, 1e-6));
      ASSERT_NEAR(degrees_between(q, {}),
                  to_degrees(std::atan2(length(cross(from, to)), dot(from, to))), 1e-6);
    }
  }
}

TEST(Blend, GoesTheShortWayAndSlerpKeepsItsSpeed) {
  test::Random random(7);
  for (int i = 0; i < kTrials; ++i) {
    const Quat a = any_rotation(random);
    const Quat b = i % 10 == 0 ? -a : any_rotation(random);
    const double t = random.between(0, 1);
    const double whole = degrees_between(a, b);
    ASSERT_NEAR(degrees_between(a, slerp(a, b, t)), whole * t, kExact);
    ASSERT_NEAR(degrees_between(slerp(a, b, t), b), whole * (1 - t), kExact);
    ASSERT_NEAR(degrees_between(a, nlerp(a, b, t)) + degrees_between(nlerp(a, b, t), b), whole,
                kExact);
  }
}

TEST(Blend, StepsFollowTheirBlends) {
  test::Random random(8);
  const Quat a = any_rotation(random), b = any_rotation(random);
  Steps round(Steps::Blend::kSlerp, a, b, 1000), straight(Steps::Blend::kNlerp, a, b, 1000);
  for (int i = 1; i <= 1000; ++i) {
    ASSERT_TRUE(near(round.next().value(), slerp(a, b, i / 1000.0)));
    ASSERT_TRUE(near(straight.next().value(), nlerp(a, b, i / 1000.0)));
  }
  EXPECT_FALSE(round.next());
  EXPECT_FALSE(Steps(Steps::Blend::kSlerp, a, b, -1).next());
}

// Rounding moves three parts by half a step each; a turn is twice the angle between quaternions.
TEST(Wire, ErrorsStayWithinTheRoundingBound) {
  const auto bound = [](double step) { return to_degrees(std::sqrt(3.0) * step); };
  test::Random random(9);
  for (int i = 0; i < 10 * kTrials; ++i) {
    const Quat q = any_rotation(random);
    ASSERT_LE(degrees_between(from_bytes(to_bytes(q)), q), bound(1 / 127.0));
    ASSERT_LE(degrees_between(from_shorts(to_shorts(q)), q), bound(1 / 32767.0));
    ASSERT_LE(degrees_between(from_smallest_three(to_smallest_three(q)), q),
              2 * bound(std::sqrt(0.5) / 511));
    ASSERT_EQ(to_smallest_three(q), to_smallest_three(-q));
  }
}

TEST(Wire, TakesAnything) {
  EXPECT_EQ(from_bytes({}), Quat{});
  EXPECT_EQ(from_smallest_three(to_smallest_three({})), Quat{});
  EXPECT_EQ(from_shorts(to_shorts({NAN, 0, INFINITY, 0})), Quat{});
  EXPECT_NEAR(length(from_smallest_three(UINT32_MAX)), 1, kExact);
}

using State = Rotator::State;

int frames_until(Rotator& rotator, State state) {
  int frames = 0;
  for (; rotator.state() != state && frames < 1000; ++frames) rotator.step(0.1);
  return frames;
}

TEST(Rotator, RampsUpAndDown) {
  Rotator fan({.speed = 100, .accel = 100, .decel = 30});
  fan.toggle();
  EXPECT_EQ(frames_until(fan, State::kFullSpeed), 10);
  EXPECT_TRUE(same_turn(fan.orientation(), yaw(45)));
  fan.toggle();
  EXPECT_EQ(frames_until(fan, State::kStopped), 34);
}

TEST(Rotator, ReversesFromItsPresentSpeed) {
  Rotator fan({.speed = -100, .accel = 100, .decel = 50});
  fan.toggle();
  for (int i = 0; i < 4; ++i) fan.step(0.1);
  fan.toggle();
  fan.step(0.1);
  EXPECT_NEAR(fan.speed(), -35, kExact);
  fan.toggle();
  fan.step(0.1);
  EXPECT_NEAR(fan.speed(), -45, kExact);
}

TEST(Rotator, NeverOvershootsAndAlwaysStops) {
  test::Random random(10);
  const std::array ramps{-5.0, 0.0, 30.0, 2000.0};
  for (int i = 0; i < 200; ++i) {
    const double speed = i % 2 == 0 ? 100 : -100;
    Rotator fan({.speed = speed, .accel = ramps[random.below(4)], .decel = ramps[random.below(4)]});
    bool on = false;
    for (int frame = 0; frame < 100; ++frame) {
      if (random.below(8) == 0) fan.toggle(), on = !on;
      fan.step(0.1);
      ASSERT_GE(fan.speed() / speed, 0);
      ASSERT_LE(fan.speed() / speed, 1);
    }
    ASSERT_LE(frames_until(fan, on ? State::kFullSpeed : State::kStopped), 34);
    ASSERT_EQ(fan.speed(), on ? speed : 0);
  }
}

TEST(SpinningSky, SlerpsToANewPoseAndThenSpinsOn) {
  const Quat tilted = from_euler({40, 0, 0});
  SpinningSky sky({}, {0, 0, 2}, 10);
  sky.step(3);
  EXPECT_TRUE(same_turn(sky.orientation(), yaw(30)));
  sky.set_pose(tilted, 2);
  EXPECT_TRUE(same_turn(sky.orientation(), yaw(30)));
  sky.step(0.5);
  EXPECT_TRUE(same_turn(sky.orientation(), slerp(yaw(30), tilted, 0.25)));
  sky.step(2.5);
  EXPECT_TRUE(same_turn(sky.orientation(), yaw(10) * tilted));
}

}  // namespace
}  // namespace quatmap::quat
