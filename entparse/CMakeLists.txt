quatmap_library(entparse USES base geom bsp assets cli PRIVATE nlohmann_json::nlohmann_json)
