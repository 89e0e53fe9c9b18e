# One image for all six services. From the repository's root:
#   docker build -f deploy/Dockerfile -t inquest .
FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --include=dev --ignore-scripts
COPY .swcrc tsconfig.json tsconfig.base.json ./
COPY apps apps
COPY libs libs
COPY tools tools
RUN npm run build
RUN npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
# git is for workspaces. tini passes signals on and reaps what git leaves behind.
RUN apt-get update \
  && apt-get install -y --no-install-recommends ca-certificates git tini \
  && rm -rf /var/lib/apt/lists/*
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
ENV NODE_ENV=production INQUEST_HOST=0.0.0.0 INQUEST_PORT=8080
# The base image's "node", by number so that Kubernetes can tell it is not root.
USER 1000:1000
EXPOSE 8080
ENTRYPOINT ["tini", "--", "node", "/app/dist/inquest.js"]
CMD ["serve", "gateway"]
