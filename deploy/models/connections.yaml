# An example of the file that INQUEST_CONNECTIONS names. It holds no secret.
connections:
  groq:
    url: https://api.groq.com/openai/v1
    key_variable: GROQ_API_KEY
    concurrency: 2
    models: [openai/gpt-oss-120b]
