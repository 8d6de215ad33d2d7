web: corrigo-web --host 0.0.0.0 --port ${PORT:-8081}
