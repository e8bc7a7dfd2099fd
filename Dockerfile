# PostgreSQL with lexsem.  The first start loads WordNet into the default database.
FROM postgres:18

COPY . /usr/src/lexsem
RUN cd /usr/src/lexsem && tools/packages build demo && make && make install \
    && cp demo/setup.sql /docker-entrypoint-initdb.d/lexsem.sql \
    && rm -rf /usr/src/lexsem /var/lib/apt/lists/*
