#include "shapely.hpp"

#include <structmember.h>

#include <unordered_map>

#include "geos.hpp"

namespace nearhit::python {
namespace {

/// All here is guarded by the GIL, and never destroyed, since the interpreter may end first.
struct Shapely {
  PyTypeObject* type;
  Py_ssize_t pointer_offset;
  Geos geos;
};
std::optional<Shapely> shapely;

/// `_geom` is how Shapely hands the GEOS geometry to other extensions.
std::optional<Shapely> shapely_of(PyTypeObject* type) {
  const nb::object library = nb::module_::import_("shapely.lib").attr("__file__");
  const auto path = nb::cast<nb::bytes>(nb::module_::import_("os").attr("fsencode")(library));
  const nb::object pointer = nb::getattr(nb::handle(type), "_geom", nb::none());
  const std::optional<Geos> geos = geos_of(path.c_str());
  if (!geos || !Py_IS_TYPE(pointer.ptr(), &PyMemberDescr_Type)) return std::nullopt;
  return {{type, reinterpret_cast<PyMemberDescrObject*>(pointer.ptr())->d_member->offset, *geos}};
}

const Geos::Geometry* pointer_of(nb::handle value) {
  const Geos::Geometry* pointer = nullptr;
  std::memcpy(&pointer, reinterpret_cast<const char*>(value.ptr()) + shapely->pointer_offset,
              sizeof(void*));
  return pointer;
}

/// Calls one of Geos's functions.
template <class Function, class... Arguments>
auto call(Function Geos::*function, Arguments... arguments) {
  return (shapely->geos.*function)(shapely->geos.context, arguments...);
}

class Reader {
 public:
  Reader(Store& store, const Place& place) : store_(store), place_(place) {}

  Feature read(const Geos::Geometry* geometry, std::size_t vertices) {
    if (vertices >= UINT32_MAX) throw std::length_error(place_.text() + ": too many points");
    room_ = store_.room_for<Point>(vertices);
    const int type = type_of(geometry);
    if (type <= Geos::kPolygon) {
      const std::span part = store_.room_for<ShapeRef>(1);
      return store_.feature_of(
          part.first(read_part(geometry, type, *new (part.data()) ShapeRef) ? 1 : 0));
    }
    std::vector<ShapeRef> parts;
    add_members(geometry, parts);
    return store_.add(parts);
  }

 private:
  int type_of(const Geos::Geometry* geometry) const {
    const int type = call(&Geos::type, geometry);
    if (type >= 0 && type <= Geos::kLastCollection) return type;
    throw std::invalid_argument(place_.text() + ": the geometry is curved. Make lines of it first");
  }

  void add_members(const Geos::Geometry* collection, std::vector<ShapeRef>& parts) {
    for (int i = 0, count = call(&Geos::member_count, collection); i < count; ++i) {
      const Geos::Geometry* member = call(&Geos::member, collection, i);
      if (const int type = type_of(member); type > Geos::kPolygon) {
        add_members(member, parts);
      } else if (!read_part(member, type, parts.emplace_back())) {
        parts.pop_back();
      }
    }
  }

  /// False if it is empty.
  bool read_part(const Geos::Geometry* geometry, int type, ShapeRef& part) {
    Point* const first = room_.data();
    if (copy(type == Geos::kPolygon ? call(&Geos::shell, geometry) : geometry) == 0) return false;
    if (type == Geos::kPolygon) part.ring_ends = add_holes(geometry, first);
    const std::span<const Point> points(first, room_.data());
    if (!detail::all_finite(points)) refuse(points, type == Geos::kPoint);
    if (type == Geos::kPoint) {
      part.fixed[0] = *first;
    } else {
      part.kind = type == Geos::kPolygon ? Kind::polygon : Kind::polyline;
      part.borrowed = points;
    }
    return true;
  }

  /// Returns the ring ends, or none for one ring.
  std::span<std::uint32_t> add_holes(const Geos::Geometry* polygon, const Point* first) {
    const int holes = room_.empty() ? 0 : call(&Geos::hole_count, polygon);
    if (holes <= 0) return {};
    const std::span ends = store_.room_for<std::uint32_t>(holes + 1);
    std::size_t count = 0;
    ends[count++] = room_.data() - first;
    for (int i = 0; i < holes; ++i) {
      if (copy(call(&Geos::hole, polygon, i)) > 0) ends[count++] = room_.data() - first;
    }
    return ends.first(count);
  }

  unsigned copy(const Geos::Geometry* simple) {
    const Geos::Sequence* sequence = simple != nullptr ? call(&Geos::sequence, simple) : nullptr;
    unsigned size = 0;
    if (sequence == nullptr || call(&Geos::size, sequence, &size) == 0 || size > room_.size() ||
        (size > 0 && call(&Geos::copy, sequence, &room_.data()->x, 0, 0) == 0))
      throw std::invalid_argument(place_.text() + ": GEOS could not read the geometry");
    room_ = room_.subspan(size);
    return size;
  }

  void refuse(std::span<const Point> points, bool is_point) const {
    const std::string name = place_.text() + ": points";
    for (std::size_t i = 0; i < points.size(); ++i) {
      for (const double number : {points[i].x, points[i].y})
        require_finite(number, is_point ? place_ : Place(name.c_str(), i));
    }
  }

  Store& store_;
  const Place& place_;
  std::span<Point> room_;
};

/// The copies that are kept, by the address of Shapely's object.
class Copies {
 public:
  static Copies& all() {
    static auto* const copies = new Copies;
    return *copies;
  }

  [[nodiscard]] const Geometry* find(nb::handle value) const {
    const auto found = kept_.find(value.ptr());
    return found != kept_.end() && found->second.source == pointer_of(value)
               ? &found->second.geometry
               : nullptr;
  }

  void keep(nb::handle value, const Geometry& geometry) {
    static PyMethodDef on_death{"forget", forget, METH_O, nullptr};
    const nb::object key = nb::cast(reinterpret_cast<std::uintptr_t>(value.ptr()));
    const nb::object callback = nb::steal(PyCFunction_New(&on_death, key.ptr()));
    if (!callback.is_valid()) throw nb::python_error();
    nb::weakref watch(value, callback);
    erase(value.ptr());
    if (bytes_ + bytes_of(geometry) > kMostBytes) *this = {};
    kept_.emplace(value.ptr(), Copy{geometry, pointer_of(value), std::move(watch)});
    bytes_ += bytes_of(geometry);
  }

 private:
  /// In all, unless one geometry has more. Past that, all are dropped.
  static constexpr std::size_t kMostBytes = std::size_t{128} << 20U;

  /// About, with the index that it may earn.
  static std::size_t bytes_of(const Geometry& geometry) {
    return 1000 + 400 * geometry.feature.parts.size() + 50 * geometry.feature.vertices;
  }

  struct Copy {
    Geometry geometry;
    const Geos::Geometry* source;
    nb::weakref watch;
  };

  static PyObject* forget(PyObject* key, PyObject* /*watch*/) {
    all().erase(static_cast<PyObject*>(PyLong_AsVoidPtr(key)));
    Py_RETURN_NONE;
  }
  void erase(PyObject* object) {
    if (const auto node = kept_.extract(object)) bytes_ -= bytes_of(node.mapped().geometry);
  }

  std::unordered_map<PyObject*, Copy> kept_;
  std::size_t bytes_ = 0;
};

std::size_t vertex_count(nb::handle value, const Place& place) {
  const Geos::Geometry* geometry = pointer_of(value);
  const int count = geometry != nullptr ? call(&Geos::vertex_count, geometry) : -1;
  if (count < 0) throw std::invalid_argument(place.text() + ": GEOS could not read the geometry");
  return count;
}

Geometry read_alone(nb::handle value, const Place& place, std::size_t vertices, bool is_kept) {
  const auto store = std::make_shared<Store>();
  const Geos::Geometry* source = pointer_of(value);
  Geometry geometry{
      Reader(*store, place).read(source, vertices), store, {}, call(&Geos::srid, source)};
  if (is_kept) Copies::all().keep(value, geometry);
  return geometry;
}

}  // namespace

bool is_shapely(nb::handle value) {
  static bool has_looked = false;
  for (PyTypeObject* type = Py_TYPE(value.ptr()); !has_looked && type != nullptr;
       type = type->tp_base) {
    if (std::string_view(type->tp_name) != "shapely.lib.Geometry") continue;
    shapely = shapely_of(type);
    has_looked = true;
  }
  return shapely && PyObject_TypeCheck(value.ptr(), shapely->type);
}

void prefetch_shapely(nb::handle value) {
  if (is_shapely(value)) __builtin_prefetch(pointer_of(value));
}

Geometry shapely_geometry(nb::handle value, const Place& place) {
  if (const Geometry* kept = Copies::all().find(value)) return *kept;
  const std::size_t vertices = vertex_count(value, place);
  return read_alone(value, place, vertices, vertices > detail::kFewVertices);
}

int read_shapely(nb::handle value, const Place& place, Store& store, std::size_t kept_from,
                 Feature& feature) {
  const auto share = [&](const Geometry& geometry) {
    store.keep(geometry.store);
    feature = geometry.feature;
    return geometry.srid;
  };
  if (const Geometry* kept = Copies::all().find(value)) return share(*kept);
  const std::size_t vertices = vertex_count(value, place);
  if (vertices >= kept_from) return share(read_alone(value, place, vertices, true));
  feature = Reader(store, place).read(pointer_of(value), vertices);
  return call(&Geos::srid, pointer_of(value));
}

}  // namespace nearhit::python
