quatmap_library(entparse USES base geom quat bsp assets cli PRIVATE nlohmann_json::nlohmann_json)
