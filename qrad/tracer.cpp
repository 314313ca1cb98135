#include "qrad/tracer.h"

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include <fmt/core.h>

#include <cmath>
#include <cstring>
#include <stdexcept>

namespace quatmap::qrad {
namespace {

#if RTC_VERSION_MAJOR >= 4
void occlude(RTCScene scene, RTCRay& ray) { rtcOccluded1(scene, &ray); }
void occlude(RTCScene scene, const int* valid, RTCRay16& rays) {
  rtcOccluded16(valid, scene, &rays);
}
void find_hits(RTCScene scene, const int* valid, RTCRayHit16& rays) {
  rtcIntersect16(valid, scene, &rays);
}
#else
RTCIntersectContext new_context() {
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  return context;
}
void occlude(RTCScene scene, RTCRay& ray) {
  RTCIntersectContext context = new_context();
  rtcOccluded1(scene, &context, &ray);
}
void occlude(RTCScene scene, const int* valid, RTCRay16& rays) {
  RTCIntersectContext context = new_context();
  rtcOccluded16(valid, scene, &context, &rays);
}
void find_hits(RTCScene scene, const int* valid, RTCRayHit16& rays) {
  RTCIntersectContext context = new_context();
  rtcIntersect16(valid, scene, &context, &rays);
}
#endif

struct alignas(RTCRay16) Valid {
  explicit Valid(Mask mask) {
    static constexpr auto kBits = [] {
      std::array<Mask, kLanes> bits{};
      for (int lane = 0; lane < kLanes; ++lane) bits[lane] = lane_bit(lane);
      return bits;
    }();
    for (int lane = 0; lane < kLanes; ++lane) lanes[lane] = (mask & kBits[lane]) != 0 ? -1 : 0;
  }

  std::array<int, kLanes> lanes;
};

void copy(const Lanes& from, float* to) { std::memcpy(to, from.data(), sizeof from); }

void load(const Rays& rays, RTCRay16& to) {
  copy(rays.origin.x, to.org_x);
  copy(rays.origin.y, to.org_y);
  copy(rays.origin.z, to.org_z);
  copy(rays.direction.x, to.dir_x);
  copy(rays.direction.y, to.dir_y);
  copy(rays.direction.z, to.dir_z);
  copy(rays.start, to.tnear);
  copy(rays.end, to.tfar);
  std::ranges::fill(to.time, 0.0F);
  std::ranges::fill(to.mask, ~0U);
  std::ranges::fill(to.flags, 0U);
}

void check(RTCDevice device) {
  const RTCError error = rtcGetDeviceError(device);
  if (error == RTC_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
  if (error != RTC_ERROR_NONE) {
    throw std::runtime_error(fmt::format("Embree failed with error {}", static_cast<int>(error)));
  }
}

template <class T>
void add_buffer(RTCGeometry geometry, RTCBufferType type, RTCFormat format,
                const std::vector<T>& items) {
  void* buffer = rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(T), items.size());
  if (buffer != nullptr) std::memcpy(buffer, items.data(), items.size() * sizeof(T));
}

RTCScene scene_of(const std::shared_ptr<void>& handle) {
  return static_cast<RTCScene>(handle.get());
}

}  // namespace

void Mesh::add(std::span<const Vec3> polygon, int owner) {
  const auto first = static_cast<unsigned>(corners.size());
  const auto count = static_cast<unsigned>(polygon.size());
  for (const Vec3& corner : polygon) corners.push_back(Vec3f(corner));
  for (unsigned i = 1; i + 1 < count; i += 2) {
    quads.push_back({first, first + i, first + i + 1, first + std::min(i + 2, count - 1)});
    owners.push_back(owner);
  }
}

Tracer::Device::Device() {
  // Without this Embree keeps to 256-bit vectors, and splits each packet in two.
  RTCDevice device = rtcNewDevice("frequency_level=simd512");
  check(device);
  handle_.reset(device, rtcReleaseDevice);
}

Tracer::Tracer(const Device& device, const Mesh& mesh) : owners_(mesh.owners) {
  if (empty()) return;
  auto* const embree = static_cast<RTCDevice>(device.handle_.get());
  RTCScene scene = rtcNewScene(embree);
  check(embree);
  scene_.reset(scene, rtcReleaseScene);
  RTCGeometry geometry = rtcNewGeometry(embree, RTC_GEOMETRY_TYPE_QUAD);
  add_buffer(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, mesh.corners);
  add_buffer(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT4, mesh.quads);
  rtcCommitGeometry(geometry);
  rtcAttachGeometry(scene, geometry);
  rtcReleaseGeometry(geometry);
  // The default quality, since the high one builds a tree that depends on the threads.
  rtcCommitScene(scene);
  check(embree);
}

Mask Tracer::blocked(const Rays& rays, Mask mask) const {
  if (empty()) return 0;
  RTCRay16 packet;
  load(rays, packet);
  occlude(scene_of(scene_), Valid(mask).lanes.data(), packet);
  Mask met = 0;
  for (int lane = 0; lane < kLanes; ++lane) met |= static_cast<Mask>(packet.tfar[lane] < 0) << lane;
  return met & mask;
}

bool Tracer::blocked(Vec3f from, Vec3f to) const {
  if (empty()) return false;
  const Vec3f along = to - from;
  RTCRay ray{from.x, from.y, from.z, 0, along.x, along.y, along.z, 0, 1, ~0U, 0, 0};
  occlude(scene_of(scene_), ray);
  return ray.tfar < 0;
}

Mask Tracer::intersect(const Rays& rays, Mask mask, Hits& hits) const {
  if (empty()) return 0;
  RTCRayHit16 packet;
  load(rays, packet.ray);
  std::ranges::fill(packet.hit.geomID, RTC_INVALID_GEOMETRY_ID);
  find_hits(scene_of(scene_), Valid(mask).lanes.data(), packet);
  std::memcpy(hits.distance.data(), packet.ray.tfar, sizeof hits.distance);
  Mask met = 0;
  for (int lane = 0; lane < kLanes; ++lane) {
    // A ray that runs all but exactly in a face's plane can meet it at no number.
    if (packet.hit.geomID[lane] == RTC_INVALID_GEOMETRY_ID || !std::isfinite(hits.distance[lane])) {
      continue;
    }
    met |= lane_bit(lane);
    hits.owner[lane] = owners_[packet.hit.primID[lane]];
  }
  return met & mask;
}

}  // namespace quatmap::qrad
