AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: Six and One, a ledger that referees gambling in tabletop role-playing campaigns

Parameters:
  AlarmEmail:
    Type: String
    Default: ""
    AllowedPattern: '^$|^[^@\s]+@[^@\s]+$'
    Description: The address that alarms are mailed to. Empty for none.
  CorsOrigins:
    Type: String
    Default: ""
    Description: Origins whose pages may call the API, separated by commas. The ledger's own page needs none.
  RequestsPerSecond:
    Type: Number
    Default: 50
    MinValue: 1
    MaxValue: 5000
    Description: The steady request rate past which API Gateway answers 429. All campaigns share it.
  RequestBurst:
    Type: Number
    Default: 500
    MinValue: 50
    MaxValue: 5000
    Description: How many requests may come at once on top of that rate, as when a whole table opens the page.
  LogRetentionDays:
    Type: Number
    Default: 30
    AllowedValues: [7, 14, 30, 60, 90, 180, 365]
    Description: How long CloudWatch keeps the diagnostic logs. The ledger itself never expires.

Conditions:
  HasAlarmEmail: !Not [!Equals [!Ref AlarmEmail, ""]]

Globals:
  Function:
    Runtime: python3.13
    Architectures: [x86_64]
    Tracing: Active
    Environment:
      Variables:
        SIXONE_LOG_TABLE: !Ref LogTable
        SIXONE_VIEWS_TABLE: !Ref ViewsTable

Resources:
  # Tables

  LogTable:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
      KeySchema:
        - {AttributeName: pk, KeyType: HASH}
        - {AttributeName: sk, KeyType: RANGE}
      StreamSpecification: {StreamViewType: KEYS_ONLY}
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
      DeletionProtectionEnabled: true

  # Views are rebuilt from the log, so they need no point-in-time recovery.
  ViewsTable:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: "N"}
      KeySchema:
        - {AttributeName: pk, KeyType: HASH}
        - {AttributeName: sk, KeyType: RANGE}
      DeletionProtectionEnabled: true

  # The API

  HttpApi:
    Type: AWS::Serverless::HttpApi
    Properties:
      DefaultRouteSettings:
        ThrottlingRateLimit: !Ref RequestsPerSecond
        ThrottlingBurstLimit: !Ref RequestBurst
      AccessLogSettings:
        DestinationArn: !GetAtt AccessLogs.Arn
        # The path is left out, since a key could be pasted into one. The function logs the route, by request id.
        Format: >-
          {"requestId": "$context.requestId", "time": "$context.requestTime", "method": "$context.httpMethod",
          "status": "$context.status", "ms": "$context.responseLatency", "error": "$context.integrationErrorMessage"}

  ApiFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile}
    Properties:
      FunctionName: !Sub ${AWS::StackName}-api
      CodeUri: .
      Handler: sixone_functions.lambdas.api.handler
      MemorySize: 1024
      Timeout: 29 # API Gateway gives up at 30 seconds.
      Role: !GetAtt ApiRole.Arn
      Environment:
        Variables:
          SIXONE_ADMIN_KEY_PARAMETER: !Sub /sixone/${AWS::StackName}/admin-key
          SIXONE_CORS_ORIGINS: !Ref CorsOrigins
          SIXONE_THROTTLED_APART: "true" # The routes below are there, so the handler can insist on them.
      Events:
        # One route takes nearly all. The handler does the routing, the keys and CORS, as it does on a laptop.
        EveryRequest:
          Type: HttpApi
          Properties:
            ApiId: !Ref HttpApi
            PayloadFormatVersion: "2.0"
        # These three need no key and are large, so each has a low rate of its own. No other route will serve them.
        PageFiles:
          Type: HttpApi
          Properties:
            ApiId: !Ref HttpApi
            PayloadFormatVersion: "2.0"
            Method: GET
            Path: /assets/{version}/{folder}/{file}
            # A browser keeps the page's three files for good, so this lets a hundred phones join at once.
            RouteSettings: {ThrottlingRateLimit: 0.5, ThrottlingBurstLimit: 300}
        Checker:
          Type: HttpApi
          Properties:
            ApiId: !Ref HttpApi
            PayloadFormatVersion: "2.0"
            Method: GET
            Path: /checker
            RouteSettings: {ThrottlingRateLimit: 0.1, ThrottlingBurstLimit: 100}
        Description:
          Type: HttpApi
          Properties:
            ApiId: !Ref HttpApi
            PayloadFormatVersion: "2.0"
            Method: GET
            Path: /openapi.json
            RouteSettings: {ThrottlingRateLimit: 0.02, ThrottlingBurstLimit: 20}

  # PutItem can overwrite, so no role can make the log immutable. LogChangedAlarm watches for that.
  ApiRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Action: "sts:AssumeRole", Principal: {Service: lambda.amazonaws.com}}
      Policies:
        - PolicyName: Handler
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: ["dynamodb:GetItem", "dynamodb:PutItem", "dynamodb:Query"]
                Resource: !GetAtt LogTable.Arn
              - Effect: Allow
                Action: ["dynamodb:PutItem", "dynamodb:Query"]
                Resource: !GetAtt ViewsTable.Arn
              - Effect: Allow
                Action: ["ssm:GetParameter"]
                Resource: !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter/sixone/${AWS::StackName}/admin-key
        - PolicyName: LambdaService
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: ["logs:CreateLogStream", "logs:PutLogEvents"]
                Resource: !Sub arn:${AWS::Partition}:logs:${AWS::Region}:${AWS::AccountId}:log-group:/aws/lambda/${AWS::StackName}-api:*
              - Effect: Allow
                Action: ["xray:PutTelemetryRecords", "xray:PutTraceSegments"]
                Resource: "*" # X-Ray has no narrower resource for these.

  # The projector

  ProjectorFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: makefile}
    Properties:
      FunctionName: !Sub ${AWS::StackName}-projector
      CodeUri: .
      Handler: sixone_functions.lambdas.projector.handler
      MemorySize: 512
      Timeout: 120
      Role: !GetAtt ProjectorRole.Arn
      Environment:
        Variables:
          SIXONE_EVENT_BUS: !Ref EventBus
      Events:
        LogStream:
          Type: DynamoDB
          Properties:
            Stream: !GetAtt LogTable.StreamArn
            StartingPosition: TRIM_HORIZON
            BatchSize: 1000
            MaximumBatchingWindowInSeconds: 1 # No read waits for the projector, but a bot on the event bus does.
            FunctionResponseTypes: [ReportBatchItemFailures]
            MaximumRetryAttempts: 5
            BisectBatchOnFunctionError: true
            DestinationConfig:
              OnFailure: {Type: SQS, Destination: !GetAtt FailureQueue.Arn}

  ProjectorRole:
    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - {Effect: Allow, Action: "sts:AssumeRole", Principal: {Service: lambda.amazonaws.com}}
      Policies:
        - PolicyName: Handler
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: ["dynamodb:Query"]
                Resource: !GetAtt LogTable.Arn
              - Effect: Allow
                Action: ["dynamodb:PutItem", "dynamodb:Query"]
                Resource: !GetAtt ViewsTable.Arn
              - Effect: Allow
                Action: ["events:PutEvents"]
                Resource: !GetAtt EventBus.Arn
        - PolicyName: LambdaService
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: ["logs:CreateLogStream", "logs:PutLogEvents"]
                Resource: !Sub arn:${AWS::Partition}:logs:${AWS::Region}:${AWS::AccountId}:log-group:/aws/lambda/${AWS::StackName}-projector:*
              - Effect: Allow
                Action: ["xray:PutTelemetryRecords", "xray:PutTraceSegments"]
                Resource: "*"
              - Effect: Allow
                Action: ["dynamodb:DescribeStream", "dynamodb:GetRecords", "dynamodb:GetShardIterator"]
                Resource: !GetAtt LogTable.StreamArn
              - Effect: Allow
                Action: ["dynamodb:ListStreams"]
                Resource: "*" # ListStreams has no narrower resource.
              - Effect: Allow
                Action: ["sqs:SendMessage"]
                Resource: !GetAtt FailureQueue.Arn

  # The stack has a bus of its own, so that only a rule that was made for it hears of the campaigns.
  EventBus:
    Type: AWS::Events::EventBus
    Properties:
      Name: !Sub ${AWS::StackName}-entries

  FailureQueue:
    Type: AWS::SQS::Queue
    Metadata:
      cfn-lint:
        config:
          ignore_checks: [ES6000] # It asks for a dead-letter queue, and this is one.
    Properties:
      MessageRetentionPeriod: 1209600 # 14 days, the most that SQS allows.
      SqsManagedSseEnabled: true

  # Diagnostic logs

  AccessLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      LogGroupName: !Sub /aws/vendedlogs/${AWS::StackName}-access
      RetentionInDays: !Ref LogRetentionDays

  ApiLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      LogGroupName: !Sub /aws/lambda/${ApiFunction}
      RetentionInDays: !Ref LogRetentionDays

  ProjectorLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      LogGroupName: !Sub /aws/lambda/${ProjectorFunction}
      RetentionInDays: !Ref LogRetentionDays

  # Alarms

  AlarmTopic:
    Type: AWS::SNS::Topic
    Properties:
      Subscription: !If [HasAlarmEmail, [{Protocol: email, Endpoint: !Ref AlarmEmail}], !Ref AWS::NoValue]

  LogChangedAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: An item in the log table was changed or removed. The projector's log gives its key.
      Namespace: SixOne
      MetricName: LogItemChanged
      Dimensions: [{Name: service, Value: projector}]
      Statistic: Sum
      Period: 60
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  ApiErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: >-
        The API answered with a 5xx status, which includes crashes and timeouts of its function. If the function's log
        shows nothing, look at its Throttles metric, since a new account may run few functions at once.
      Namespace: AWS/ApiGateway
      MetricName: 5xx
      Dimensions: [{Name: ApiId, Value: !Ref HttpApi}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  ProjectorErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The projector crashed or timed out. Answers stay correct, but may slow down.
      Namespace: AWS/Lambda
      MetricName: Errors
      Dimensions: [{Name: FunctionName, Value: !Ref ProjectorFunction}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  ProjectorLagAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The projector is more than five minutes behind the log.
      Namespace: AWS/Lambda
      MetricName: IteratorAge
      Dimensions: [{Name: FunctionName, Value: !Ref ProjectorFunction}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 300000
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

  FailureQueueAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The projector gave up on some stream records. Its log names the campaign and the cause.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt FailureQueue.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching
      AlarmActions: [!Ref AlarmTopic]

Outputs:
  Url:
    Description: The address of the page and the API
    Value: !Sub https://${HttpApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}
  LogTable:
    Description: The value for SIXONE_LOG_TABLE
    Value: !Ref LogTable
  ViewsTable:
    Description: The value for SIXONE_VIEWS_TABLE
    Value: !Ref ViewsTable
  EventBus:
    Description: The EventBridge bus that announces each new entry
    Value: !Ref EventBus
  FailureQueue:
    Description: Where Lambda reports stream records that the projector gave up on
    Value: !Ref FailureQueue
  AlarmTopic:
    Description: The SNS topic that every alarm notifies
    Value: !Ref AlarmTopic
