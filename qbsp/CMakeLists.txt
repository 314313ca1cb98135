quatmap_library(qbsp USES base geom quat bsp assets cli entparse)
